// Numbers as the reader sees them: alone, as a headline, and as bars.

/**
 * A number, which stays one in a download.
 * @param {string} plain as a spreadsheet reads it
 * @param {string} [text] as the page shows it
 */
function numeral(plain, text = plain) {
  return html("span", { "data-number": plain }, text);
}

/** @param {Count | undefined} count */
function figure(count) {
  if (!count || !isExact(count))
    return html("span", { class: (!count || isHidden(count)) && "hidden" }, countText(count));
  return numeral(count.shown.toFixed(count.digits ?? 0) + (count.unit ?? ""), countText(count));
}

/**
 * How a figure compares with that of the days before. Two lower bounds do not even tell which is larger.
 * @param {string[]} days
 * @param {Count | undefined} now
 * @param {Count | undefined} before
 * @returns {Part[]}
 */
function comparison(days, now, before) {
  const [chinese, english] =
    days.length > 1 ? [`前 ${days.length} 天`, `${days.length} days before`] : ["前一日", "day before"];
  if (!now) return [];
  if (!before) return [html("small", {}, `${chinese}无数据 No data for the ${english}`)];
  if (!isExact(now) || !isExact(before)) return [html("small", {}, "数字不全，不作比较 Too incomplete to compare")];
  const earlier = html("small", {}, `${chinese} ${english} ${countText(before)}`);
  if (!before.shown || now.uncompared) return [earlier];
  const percent = (100 * (now.shown - before.shown)) / before.shown;
  const arrow = ["▼ ", "", "▲ "][Math.sign(percent) + 1];
  const direction = ["down", "", "up"][Math.sign(percent) + 1];
  return [html("span", { class: `change ${direction}` }, `${arrow}${Math.abs(percent).toFixed(1)}%`), " ", earlier];
}

/**
 * A headline number for those days, against as many days before them.
 * @param {Words} title
 * @param {string[]} days
 * @param {(days: string[]) => Count | undefined} measure
 * @param {...Part} remarks
 */
function tile(title, days, measure, ...remarks) {
  const now = measure(days);
  return html(
    "article",
    { class: "tile", "aria-label": title[1] },
    html("h3", {}, both(title)),
    html("strong", {}, figure(now)),
    html("p", {}, comparison(days, now, measure(daysBefore(days)))),
    remarks,
  );
}

/** @typedef {{label: Part, count: Count}} Bar */

/**
 * @param {Count} part
 * @param {Count} whole
 */
function share(part, whole) {
  return isExact(part) && isExact(whole) && whole.shown
    ? numeral(`${((100 * part.shown) / whole.shown).toFixed(1)}%`)
    : "";
}

/**
 * Labelled counts, each with a bar. Those past the first few are a click away.
 * @param {Words} unit what is counted
 * @param {Bar[]} list
 * @param {number} few
 * @param {Count} [whole] if given, each has its share of this
 * @returns {Part[]}
 */
function bars(unit, list, few, whole) {
  if (!list.length) return [absent(["无", "None"])];
  const most = list.reduce((largest, { count }) => Math.max(largest, count.shown), 1);
  const rows = list.map(({ label, count }) => {
    const bar = isHidden(count)
      ? html("div", { class: "bar hatched" })
      : html("div", { class: "bar", style: `width: ${(100 * count.shown) / most}%` });
    return html(
      "tr",
      {},
      html("th", { scope: "row" }, label),
      html("td", { class: "drawing" }, bar),
      html("td", { class: "count" }, figure(count)),
      whole ? html("td", { class: "share" }, share(count, whole)) : "",
    );
  });
  const headings = ["名称 Name", unit.join(" "), ...(whole ? ["占比 Share"] : [])].map((text) => html("th", {}, text));
  const rest = rows.length > few + 1 ? rows.splice(few) : [];
  const first = html("table", { class: "bars" }, html("thead", { hidden: "" }, html("tr", {}, headings)), rows);
  if (!rest.length) return [first];
  return [first, folded(`其余 ${rest.length} 项 · ${rest.length} more`, html("table", { class: "bars" }, rest))];
}

/**
 * Bars, largest first. Of the many that may be hidden, two stand for the rest.
 * @param {Words} unit
 * @param {Bar[]} list
 * @param {number} few
 * @param {Count} [whole]
 */
function rankedBars(unit, list, few, whole) {
  const shown = list.filter(({ count }) => !isHidden(count)).length;
  const ranked = [...list].sort((a, b) => b.count.shown - a.count.shown);
  return bars(unit, ranked, Math.min(few, shown + 2), whole);
}
