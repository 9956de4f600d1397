// The two ways in which the warehouse counts visitors, behind one interface.

/** @typedef {{id: string, count: Count}} Destination */

/**
 * @typedef {object} Method
 * @property {Words} name
 * @property {(level: string) => string} zone the column of the destination
 * @property {string} count the column of the count
 * @property {(level: string, day: string) => Row[] | undefined} indicators
 */

/** @type {Record<string, Method>} by subject */
const METHODS = {
  tour: {
    name: ["游客", "Tourists"],
    zone: (level) => `d_${level}_id`,
    count: "tourist_cnt",
    indicators: (level, day) => table(`ads_${level}_tourist_d`, day),
  },
  trips: {
    name: ["到访人次", "Arrivals"],
    zone: () => "zone_id",
    count: "arrivals",
    indicators: (level, day) => table("ads_visitor_profile_d", day)?.filter((row) => row.level === level),
  },
};

/**
 * The indicators of the view's destination or, if it has none, of all. Undefined if not built.
 * @param {View} view
 */
function indicatorRows({ day, method, level, zone }) {
  const column = METHODS[method].zone(level);
  return METHODS[method].indicators(level, day)?.filter((row) => !zone || row[column] === zone);
}

/** @param {View} view */
function totalRows(view) {
  return indicatorRows(view)?.filter((row) => row.indicator === "total");
}

/**
 * The count of the view's destination or, if it has none, the sum over all.
 * @param {View} view
 */
function headcount(view) {
  const rows = totalRows(view);
  return rows && total(rows, METHODS[view.method].count);
}

/**
 * The destinations at the view's level, largest first and the hidden last.
 * @param {View} view
 * @returns {Destination[]}
 */
function destinations(view) {
  const { zone, count } = METHODS[view.method];
  return (totalRows({ ...view, zone: "" }) ?? [])
    .map((row) => ({ id: String(row[zone(view.level)]), count: total([row], count) }))
    .sort((a, b) => b.count.shown - a.count.shown);
}

/**
 * A column of ads_visitor_d, likewise for one destination or for all.
 * @param {View} view
 * @param {string} column
 */
function visitorCount({ day, level, zone }, column) {
  const rows = table("ads_visitor_d", day)?.filter((row) => row.level === level && (!zone || row.zone_id === zone));
  return rows && total(rows, column);
}
