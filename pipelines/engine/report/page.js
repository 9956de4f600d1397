// The page: its menus and its sections, which the subjects add.

/** @typedef {Record<string, string>} View what the reader has chosen, by the name of its menu */
/** @typedef {{id: string, title: Words, order: number, draw(view: View): Part[]}} Section */
/** @typedef {{name: string, title: Words, options(view: View): string[][]}} Menu */

/** @type {Section[]} */
const sections = [];

/** @type {Menu[]} */
const menus = [
  { name: "day", title: ["日期", "Day"], options: () => chosenDays().map((day) => [day, dayInFull(day)]) },
];

/** @param {Section} section */
function addSection(section) {
  sections.push(section);
}

/** @param {Menu} menu */
function addMenu(menu) {
  menus.push(menu);
}

/**
 * @param {string} selector
 * @param {Part[]} parts
 */
function show(selector, parts) {
  const place = /** @type {Element} */ (document.querySelector(selector));
  discardCharts(place);
  place.replaceChildren(...parts);
}

/** @param {string} name */
function selectOf(name) {
  return /** @type {HTMLSelectElement} */ (document.querySelector(`#choices [name=${name}]`));
}

/** @param {View} changes */
function choose(changes) {
  /** @type {View} */
  const view = {};
  for (const { name, options } of menus) {
    const select = selectOf(name);
    const wanted = changes[name] ?? select.value;
    select.replaceChildren(...options(view).map(([value, label]) => new Option(label, value, false, value === wanted)));
    view[name] = select.value;
  }
  for (const { id, draw } of sections) show(`#${id}`, draw(view));
}

function showFrame() {
  const period = about("FROM") === about("TO") ? about("TO") : `${about("FROM")} – ${about("TO")}`;
  const exact = about("SUPPRESS") === "0";
  document.title += ` ${period}`;
  show("#period", [period]);
  if (exact)
    document
      .querySelector("main")
      ?.prepend(
        notice([
          "本报告未隐藏小数值，可能识别出个人，请勿外传。",
          "Small counts are not hidden (SUPPRESS=0) and may identify people. Do not pass this file on.",
        ]),
      );
  show("footer", [
    exact
      ? ""
      : note([
          `隐藏：1 至 ${about("SUPPRESS_UP_TO")} 人的计数，以及可据以推算出它们的计数，均不在本文件中。≥ 表示合计不含隐藏部分。`,
          `Hidden: counts of 1 to ${about("SUPPRESS_UP_TO")} people, and others that would give them away, are not in this file. ≥ marks a sum without its hidden parts.`,
        ]),
    note([`由 pipehouse ${about("PIPEHOUSE_VERSION")} 生成。`, "See pipehouse-report(7)."]),
  ]);
}

addEventListener("DOMContentLoaded", () => {
  sections.sort((a, b) => a.order - b.order);
  show(
    "nav",
    sections.map(({ id, title }) => html("a", { href: `#${id}` }, both(title))),
  );
  show(
    "main",
    sections.map(({ id }) => html("section", { id, tabindex: -1 })),
  );
  show(
    "#choices",
    menus.map(({ name, title }) => html("label", {}, both(title), html("select", { name }))),
  );
  showFrame();
  choose({ day: about("TO") });
});

addEventListener("change", ({ target }) => target instanceof Element && target.closest("#choices") && choose({}));

addEventListener("click", ({ target }) => {
  const picked = target instanceof Element && target.closest("[data-zone]");
  if (!picked) return;
  choose({ level: picked.getAttribute("data-level") ?? "", zone: picked.getAttribute("data-zone") ?? "" });
  document.getElementById("destination")?.focus();
});
