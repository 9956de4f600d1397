// The parts that sections are made of. Text goes into the page as text nodes and never as markup.

/** @typedef {[chinese: string, english: string]} Words */
/** @typedef {Node | string} Part */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Record<string, string | number | false>} attributes false leaves one out
 * @param {Part[]} parts
 */
function filled(element, attributes, parts) {
  for (const [name, value] of Object.entries(attributes))
    if (value !== false) element.setAttribute(name, String(value));
  for (const part of parts) element.append(part);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | false>} attributes
 * @param {...(Part | Part[])} parts
 */
function html(tag, attributes, ...parts) {
  return filled(document.createElement(tag), attributes, parts.flat());
}

/** @param {Words} words */
function both([chinese, english]) {
  return html("span", {}, chinese, " ", html("span", { lang: "en" }, english));
}

/**
 * A count in plain text. One with hidden parts is at least the sum of the others.
 * @param {Count | undefined} count
 */
function countText(count) {
  if (!count) return "未构建 not built";
  if (isHidden(count)) return "隐藏 hidden";
  return (count.hidden ? "≥\u00a0" : "") + count.shown.toLocaleString("en");
}

/** @param {Count | undefined} count */
function figure(count) {
  return html("span", { class: (!count || isHidden(count)) && "hidden" }, countText(count));
}

/** @param {Words} words */
function note(words) {
  return html("p", { class: "note" }, both(words));
}

/** @param {Words} words */
function notice(words) {
  return html("p", { class: "notice" }, both(words));
}

/** @param {Words} words */
function absent(words) {
  return html("p", { class: "absent" }, both(words));
}

/**
 * @param {string} subject
 * @param {string} day
 */
function notBuilt(subject, day) {
  return absent([`${day} 的 ${subject} 尚未构建。`, `The subject ${subject} is not built for ${day}.`]);
}

/**
 * @param {Words} title
 * @param {...(Part | Part[])} parts
 */
function card(title, ...parts) {
  return html("article", { class: "card", "aria-label": title[1] }, html("h3", {}, both(title)), ...parts);
}

/**
 * @param {string} kind its classes in the style sheet
 * @param {Part[]} parts
 */
function grid(kind, parts) {
  return html("div", { class: `grid ${kind}` }, parts);
}

/**
 * How a count moved since the day before. Between lower bounds that is an estimate.
 * @param {Count | undefined} now
 * @param {Count | undefined} before
 */
function change(now, before) {
  if (!now || !before?.shown || isHidden(now)) return "";
  const percent = (100 * (now.shown - before.shown)) / before.shown;
  const arrow = percent > 0 ? "▲ " : percent < 0 ? "▼ " : "";
  const text = `${arrow}${now.hidden || before.hidden ? "≈" : ""}${Math.abs(percent).toFixed(1)}% `;
  return html("span", { class: percent > 0 ? "up" : percent < 0 && "down" }, text);
}

/**
 * A headline number against that of the day before.
 * @param {Words} title
 * @param {Part} now
 * @param {Part} before
 * @param {Part} [moved]
 */
function tile(title, now, before, moved = "") {
  return html(
    "article",
    { class: "tile", "aria-label": title[1] },
    html("h3", {}, both(title)),
    html("strong", {}, now),
    html("p", {}, moved, html("small", {}, "前日 day before ", before)),
  );
}

/**
 * @param {Words} title
 * @param {Count | undefined} now
 * @param {Count | undefined} before
 */
function countTile(title, now, before) {
  return tile(title, figure(now), countText(before), change(now, before));
}

/** @typedef {{label: Part, count: Count}} Bar */

/**
 * Labelled counts, each with a bar. Those past the first few are a click away.
 * @param {Bar[]} list
 * @param {number} few
 * @returns {Part[]}
 */
function bars(list, few) {
  if (!list.length) return [absent(["无", "None"])];
  const most = list.reduce((largest, { count }) => Math.max(largest, count.shown), 1);
  const rows = list.map(({ label, count }) => {
    const bar = isHidden(count)
      ? html("div", { class: "bar hatched" })
      : html("div", { class: "bar", style: `width: ${(100 * count.shown) / most}%` });
    return html("tr", {}, html("th", { scope: "row" }, label), html("td", {}, bar), html("td", {}, figure(count)));
  });
  const rest = rows.length > few + 1 ? rows.splice(few) : [];
  const first = html("table", { class: "bars" }, rows);
  if (!rest.length) return [first];
  const summary = html("summary", {}, `其余 ${rest.length} 项 · ${rest.length} more`);
  return [first, html("details", {}, summary, html("table", { class: "bars" }, rest))];
}

/**
 * Bars, largest first. Of the many that may be hidden, two stand for the rest.
 * @param {Bar[]} list
 * @param {number} few
 */
function rankedBars(list, few) {
  const shown = list.filter(({ count }) => !isHidden(count)).length;
  const ranked = [...list].sort((a, b) => b.count.shown - a.count.shown);
  return bars(ranked, Math.min(few, shown + 2));
}

/**
 * A table whose rows each begin with their heading.
 * @param {string} kind its classes in the style sheet
 * @param {Part[]} headings
 * @param {Part[][]} rows
 */
function sheet(kind, headings, rows) {
  const head = html(
    "tr",
    {},
    headings.map((text) => html("th", { scope: "col" }, text)),
  );
  const body = rows.map(([first, ...others]) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, first),
      others.map((cell) => html("td", {}, cell)),
    ),
  );
  return html(
    "div",
    { class: "scroll" },
    html("table", { class: `sheet ${kind}` }, html("thead", {}, head), html("tbody", {}, body)),
  );
}

/**
 * @param {Words} title
 * @param {string} day
 */
function heading(title, day) {
  return html("h2", {}, both(title), " ", html("time", { datetime: day }, dayInFull(day)));
}
