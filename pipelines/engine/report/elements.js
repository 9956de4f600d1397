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
 * @param {Tag} name
 * @param {Record<string, string | number | false>} attributes
 * @param {...(Part | Part[])} parts
 */
function html(name, attributes, ...parts) {
  return filled(document.createElement(name), attributes, parts.flat());
}

/**
 * Text whose dates do not break at the end of a line.
 * @param {string} text
 */
function withDates(text) {
  return text.split(/(\d{4}-\d\d-\d\d)/).map((part, i) => (i % 2 ? html("time", {}, part) : part));
}

/** @param {Words} words */
function both([chinese, english]) {
  return html("span", {}, withDates(chinese), " ", html("span", { lang: "en" }, withDates(english)));
}

/**
 * @param {Part} label
 * @param {(pressed: HTMLButtonElement) => void} action
 * @param {Record<string, string | false>} [attributes]
 */
function button(label, action, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", () => action(element));
  return element;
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

function nothingChosen() {
  return absent(["所选范围没有数据。", "There is nothing for this selection."]);
}

/**
 * Says by which method a card or a tile counts.
 * @param {Words} words
 */
function tag(words) {
  return html("p", { class: "tag" }, both(words));
}

/**
 * A card's tables can be copied and downloaded, and what it draws saved as a picture.
 * @param {Words} title
 * @param {...(Part | Part[])} parts
 */
function card(title, ...parts) {
  const element = html("article", { class: "card", "aria-label": title[1] }, html("h3", {}, both(title)), ...parts);
  element.append(downloadButtons(element));
  return element;
}

/**
 * @param {"two" | "three" | "tiles" | "wide-right"} kind
 * @param {Part[]} parts
 */
function grid(kind, parts) {
  return html("div", { class: `grid ${kind}` }, parts);
}

/**
 * @param {string} summary
 * @param {...(Part | Part[])} parts
 */
function folded(summary, ...parts) {
  return html("details", {}, html("summary", {}, summary), ...parts);
}

/**
 * Terms and what they mean.
 * @param {[term: Words, meaning: Words][]} entries
 */
function glossary(entries) {
  const parts = entries.flatMap(([term, meaning]) => [html("dt", {}, both(term)), html("dd", {}, both(meaning))]);
  return html("dl", {}, parts);
}

/**
 * A table whose rows each begin with their heading. Where its columns do not fit, each cell has its own label.
 * @param {string} kind its classes in the style sheet
 * @param {Part[]} headings
 * @param {Part[][]} rows
 */
function sheet(kind, headings, rows) {
  if (!rows.length) return nothingChosen();
  const labels = headings.map((heading) => (typeof heading === "string" ? heading : (heading.textContent ?? "")));
  const width = headings.length > 4 ? "wide" : "";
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
      others.map((cell, i) => html("td", { "data-label": labels[i + 1] }, cell)),
    ),
  );
  return html(
    "div",
    { class: "scroll" },
    html("table", { class: `sheet ${kind} ${width}` }, html("thead", {}, head), html("tbody", {}, body)),
  );
}

/**
 * The table of a chart or a map, which its downloads hold.
 * @param {Words[]} headings
 * @param {Part[][]} rows
 */
function numbersBehind(headings, rows) {
  return filled(folded("数据 · Numbers", sheet("", headings.map(both), rows)), { class: "numbers" }, []);
}
