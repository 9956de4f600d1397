// The page: its menus and sections, which the subjects add, and the reader's choices, which its address holds.

/** @typedef {Record<string, string>} Choices by the name of their menu, and the section that is shown as `tab` */
/** @typedef {{days: string[], [menu: string]: any}} View the choices, and the days that they span */

/**
 * @typedef {object} Section
 * @property {string} id
 * @property {Words} title
 * @property {number} order the lowest comes first
 * @property {string[]} [tables] its daily tables; if given, it is left out when the page has none of them
 * @property {boolean} [rounded] whether its counts are, which its downloads then say
 * @property {string[]} [menus] those that it depends on, besides the days
 * @property {(view: View) => Words} [heading] in place of the title
 * @property {(view: View) => Part[]} draw
 */

/**
 * @typedef {object} Menu
 * @property {string} name
 * @property {Words} title
 * @property {(view: View) => string[][]} options each a value and its label; the view has the menus before this one
 * @property {(view: View, wanted: string) => string | undefined} [nearest] an option for a value that is none
 * @property {(value: string) => Choices} [implies] the choices that picking a value makes, if more than its own
 * @property {string} [tab] the section that an address opens, if it has this menu and no tab
 * @property {boolean} [inline] whether a section shows it, with menuControl, and not the top of the page
 */

/** @type {Words} */
const ROUNDED = ["计数已取整到 5 的倍数，分项之和可能不等于合计。", "Counts are rounded to 5 and may not add up."];

/** @type {Section[]} */
const sections = [];

/** @type {Map<string, Menu & {select: HTMLSelectElement}>} */
const menus = new Map();

/** @type {Choices} where the page opens, unless its address says otherwise */
const openingChoices = { day: about("TO") };

/** @type {Choices} */
let currentChoices = {};

/** @param {Section} section */
function addSection(section) {
  sections.push(section);
}

/** @param {Menu} menu */
function addMenu(menu) {
  const select = html("select", { name: menu.name });
  select.addEventListener("change", () => choose(menu.implies?.(select.value) ?? { [menu.name]: select.value }));
  menus.set(menu.name, { ...menu, select });
}

/** @param {string} name */
function menuControl(name) {
  const menu = menus.get(name);
  return menu ? html("label", { class: "menu" }, both(menu.title), menu.select) : "";
}

/** @param {string} selector */
function pagePart(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

function goToMenus() {
  pagePart("#choices select").focus({ preventScroll: true });
}

/**
 * @param {Choices} choices
 * @returns {View}
 */
function viewOf(choices) {
  return { ...choices, days: choices.day ? dayRange(choices.day, choices.until || choices.day) : [] };
}

/**
 * Fills each menu, and picks the wanted value or else the nearest that it has.
 * @param {Choices} wanted
 */
function fillMenus(wanted) {
  /** @type {Choices} */
  const picked = {};
  for (const { name, options, nearest, select } of menus.values()) {
    const view = viewOf(picked);
    const list = options(view);
    const choice = list.some(([value]) => value === wanted[name]) ? wanted[name] : nearest?.(view, wanted[name] ?? "");
    select.replaceChildren(...list.map(([value, label]) => new Option(label, value, false, value === choice)));
    picked[name] = select.value;
  }
  offerPeriods(picked);
  picked.tab = (sections.find(({ id }) => id === wanted.tab) ?? sections[0]).id;
  return picked;
}

/**
 * Heads the menu of days with the named periods, each as FIRST..LAST.
 * @param {Choices} picked
 */
function offerPeriods({ day, until }) {
  const menu = /** @type {HTMLSelectElement} */ (menus.get("day")?.select);
  for (const { name, days } of namedPeriods().reverse()) {
    const value = periodKey(days);
    menu.prepend(new Option(`${name} ${periodText(days.map((each) => each.slice(5)))}`, value));
    if (value === `${day}..${until}`) menu.value = value;
  }
}

/** @param {Section} section */
function menusOf(section) {
  return ["day", "until", ...(section.menus ?? [])];
}

/**
 * Shows one section, with the menus that it depends on.
 * @param {Section} shown
 */
function showTab(shown) {
  for (const { id } of sections) {
    pagePart(`#${id}`).hidden = id !== shown.id;
    pagePart(`nav [aria-controls="${id}"]`).ariaCurrent = id === shown.id ? "page" : null;
  }
  pagePart("#rounding").hidden = !shown.rounded;
  for (const [name, { select }] of menus)
    select.parentElement?.toggleAttribute("hidden", !menusOf(shown).includes(name));
}

/**
 * @param {Section} section
 * @param {View} view
 * @returns {Part[]}
 */
function sectionBody({ tables = [], draw }, view) {
  const carried = tables.filter((name) => hasTable(name));
  const gaps = view.days.filter((day) => carried.some((name) => !hasTable(name, day)));
  const lacking = carried.filter((name) => gaps.some((day) => !hasTable(name, day))).join(", ");
  const days = daysText(gaps);
  if (carried.length && !carried.some((name) => view.days.some((day) => hasTable(name, day))))
    return [absent([`${days} 没有数据。`, `There is no data for ${days}.`])];
  const gapNotice = doubtNotice([
    `${days} 缺少数据，不计入合计。`,
    `Data is missing for ${days}, and sums leave it out (${lacking}).`,
  ]);
  return [gaps.length ? gapNotice : "", ...doubtNotices(tables), ...draw(view)];
}

/**
 * A fault in one subject's script leaves the other sections whole.
 * @param {Section} section
 * @param {View} view
 */
function drawSection(section, view) {
  const place = pagePart(`#${section.id}`);
  const unfolded = (/** @type {Element} */ details) => details.closest(".card")?.getAttribute("aria-label");
  const open = [...place.querySelectorAll("details[open]")].map(unfolded);
  const days = view.days.length > 1 ? periodText(view.days) : dayInFull(view.days[0]);
  discardCharts(place);
  try {
    const heading = html(
      "h2",
      {},
      both(section.heading?.(view) ?? section.title),
      " ",
      html("small", { class: "period" }, days),
    );
    place.replaceChildren(heading, ...sectionBody(section, view));
  } catch (error) {
    console.error(error);
    place.replaceChildren(notice([`${section.title[0]}无法显示。`, `${section.title[1]} cannot be shown: ${error}`]));
  }
  for (const details of place.querySelectorAll("details")) details.open = open.includes(unfolded(details));
}

/** @param {Choices} wanted */
function showChoices(wanted) {
  const [before, focused] = [currentChoices, document.activeElement];
  const around = focused?.closest("section");
  currentChoices = fillMenus(wanted);
  const changed = (/** @type {string} */ name) => before[name] !== currentChoices[name];
  for (const section of sections) {
    const opens = changed("tab") && section.id === currentChoices.tab;
    if (opens) showTab(section);
    if (opens || menusOf(section).some(changed)) drawSection(section, viewOf(currentChoices));
  }
  // What had the focus may have been moved, or drawn anew.
  if (focused instanceof HTMLElement) (focused.isConnected ? focused : around)?.focus({ preventScroll: true });
  if (around?.hidden) pagePart(`#${currentChoices.tab}`).focus({ preventScroll: true });
  if (changed("tab")) scrollTo(0, 0);
  pagePart("#address").replaceChildren();
}

/** @param {Choices} changes */
function choose(changes) {
  showChoices({ ...currentChoices, ...changes });
  const address = `#${new URLSearchParams(Object.entries(currentChoices).filter(([, value]) => value))}`;
  if (address !== location.hash) history.pushState(null, "", address);
}

function showAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  const given = [...address].filter(([name, value]) => (name === "tab" || menus.has(name)) && value);
  const implied = sections.find(({ id }) => given.some(([name]) => menus.get(name)?.tab === id));
  showChoices({ ...openingChoices, tab: implied?.id ?? "", ...Object.fromEntries(given) });
  const unknown = String(new URLSearchParams(given.filter(([name, value]) => currentChoices[name] !== value)));
  if (unknown)
    pagePart("#address").append(notice([`本报告没有 ${unknown}。`, `This report does not have ${unknown}.`]));
}

function showSuppression() {
  const limit = about("SUPPRESS_UP_TO");
  if (about("SUPPRESS") === "0")
    pagePart("main").prepend(
      notice([
        "本报告未隐藏小数值，可能识别出个人，请勿外传。",
        "Small counts are not hidden (SUPPRESS=0) and may identify people. Do not pass this file on.",
      ]),
    );
  else
    pagePart("#rounding").append(
      note(ROUNDED),
      note([
        `取整后不超过 ${limit} 的计数，以及人数如此之少的计数，均已隐藏；仅因取整而变小的合计除外。`,
        `Hidden: counts up to ${limit} after rounding, and those of so few people. A sum that only rounding made small is shown.`,
      ]),
    );
}

function leaveOutEmptySections() {
  const empty = sections.filter(({ tables }) => tables && !tables.some((name) => hasTable(name)));
  const [chinese, english] = [0, 1].map((language) => empty.map(({ title }) => title[language]).join(", "));
  if (empty.length) pagePart("footer").append(note([`没有数据：${chinese}。`, `No data: ${english}.`]));
  for (const section of empty) sections.splice(sections.indexOf(section), 1);
}

function openPage() {
  sections.sort((a, b) => a.order - b.order);
  leaveOutEmptySections();
  const used = sections.flatMap(menusOf);
  for (const [name, { inline }] of menus) {
    if (!used.includes(name)) menus.delete(name);
    else if (!inline) pagePart("#choices").append(menuControl(name));
  }
  for (const { id, title, rounded = false } of sections) {
    pagePart("nav").append(button(both(title), () => choose({ tab: id }), { "aria-controls": id }));
    pagePart("main").append(
      html("section", { id, tabindex: -1, "data-rounded": rounded && about("SUPPRESS") === "1" && "" }),
    );
  }
  document.title += ` ${periodText(reportDays())}`;
  pagePart("#period").append(periodText(reportDays()));
  showSuppression();
  pagePart("footer").append(
    note(["≥ 表示合计缺少一部分，≈ 表示近似值。", "≥ marks a sum that lacks a part, and ≈ a rough figure."]),
    note([`由 pipehouse ${about("PIPEHOUSE_VERSION")} 生成。`, "See pipehouse-report(7)."]),
  );
  showAddress();
}

addMenu({
  name: "day",
  title: ["日期", "Day"],
  options: () => reportDays().map((day) => [day, dayInFull(day)]),
  nearest: () => openingChoices.day,
  implies: (value) => {
    const [day, last] = value.split("..");
    const leavesPeriod = namedPeriods().some(({ days }) => String(days) === String(viewOf(currentChoices).days));
    return { day, until: last ?? (leavesPeriod ? "" : currentChoices.until) };
  },
});

addMenu({
  name: "until",
  title: ["至", "Until"],
  options: ({ day }) => [
    ["", "仅当天 That day only"],
    ...dayRange(addDays(day, 1), about("TO")).map((later) => [later, `${later} ${weekday(later)}`]),
  ],
});

addEventListener("DOMContentLoaded", openPage);
addEventListener("popstate", showAddress);
addEventListener("keydown", ({ key }) => key === "Escape" && goToMenus());
