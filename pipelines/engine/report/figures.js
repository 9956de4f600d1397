// Numbers as the reader sees them: alone, as a headline, and as bars.

/**
 * A number, which stays one in a download. What qualifies it, or stands for it, gets a column of its own there.
 * @param {string} plain as a spreadsheet reads it
 * @param {string} [text] as the page shows it
 * @param {string} [mark]
 */
function numeral(plain, text = plain, mark = "") {
  return html("span", { "data-plain": plain, "data-mark": mark, class: !plain && mark !== "" && "hidden" }, text);
}

/**
 * A day, which has its year in a download.
 * @param {string} day
 * @param {string} [text]
 */
function dated(day, text = day) {
  return html("time", { "data-plain": day }, text);
}

/** @param {Count | undefined} count */
function figure(count) {
  if (!count || count.early || isHidden(count)) return numeral("", countText(count), countText(count));
  return numeral(count.shown.toFixed(count.digits ?? 0), countText(count), signOf(count));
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
  if (!now || now.early) return [];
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
    html("strong", { style: `--length: ${now && !now.early ? countText(now).length : 1}` }, figure(now)),
    html("p", {}, comparison(days, now, measure(daysBefore(days)))),
    remarks,
  );
}

/**
 * Tiles, which can be taken away together.
 * @param {HTMLElement[]} tiles
 * @param {...Part} remarks
 */
function headlines(tiles, ...remarks) {
  const rows = tiles.map(({ children: [title, strong, ...others] }) => {
    const [change, ...meanings] = others.map((part) => part.textContent ?? "");
    const unit = strong.textContent?.endsWith("%") ? " (%)" : "";
    return [title.textContent + unit, strong.children[0].cloneNode(true), change, meanings.join(" · ")];
  });
  const numbers = sheet("", ["指标 Figure", "数值 Value", "比较 Comparison", "说明 Meaning"], rows);
  numbers.hidden = true;
  return filled(
    card(["主要指标", "Headlines"], grid("tiles", tiles), numbers, ...remarks),
    { class: "card headlines" },
    [],
  );
}

/** @typedef {{label: Part, count: Count, rank?: number}} Bar */

/**
 * Largest first. Equal counts share a rank, and a hidden count has none.
 * @template {{count: Count}} T
 * @param {T[]} list
 * @returns {(T & {rank?: number})[]}
 */
function withRanks(list) {
  const sorted = [...list].sort((a, b) => b.count.shown - a.count.shown);
  const ranks = new Map([...new Set(sorted.map(({ count }) => count.shown))].map((shown, i) => [shown, i + 1]));
  return sorted.map((each) => ({ ...each, rank: isHidden(each.count) ? undefined : ranks.get(each.count.shown) }));
}

/**
 * A row's label with its rank, which is a column of its own in a download.
 * @param {Part} label
 * @param {number | undefined} rank
 */
function rankedLabel(label, rank) {
  return html("span", { "data-rank": rank ?? false }, label);
}

/**
 * @param {Count} part
 * @param {Count} whole
 */
function share(part, whole) {
  return isExact(part) && isExact(whole) && whole.shown
    ? figure({ shown: (100 * part.shown) / whole.shown, hidden: 0, digits: 1, unit: "%", near: whole.near })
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
  if (!list.length) return [nothingChosen()];
  const most = list.reduce((largest, { count }) => Math.max(largest, count.shown), 1);
  const isRanked = list.some(({ rank }) => rank);
  const rows = list.map(({ label, count, rank }) => {
    const bar = isHidden(count)
      ? html("div", { class: "bar hatched" })
      : html("div", { class: "bar", style: `width: ${(100 * count.shown) / most}%` });
    return html(
      "tr",
      {},
      html("th", { scope: "row", class: isRanked && !rank && "unranked" }, rankedLabel(label, rank)),
      html("td", { class: "drawing" }, bar),
      html("td", { class: "count" }, figure(count)),
      whole ? html("td", { class: "share" }, share(count, whole)) : "",
    );
  });
  const headings = ["名称 Name", unit.join(" "), ...(whole ? ["占比 Share (%)"] : [])].map((text) =>
    html("th", {}, text),
  );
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
  return bars(unit, withRanks(list), Math.min(few, shown + 2), whole);
}
