// Figures of which a table has one a day, and never hides it.

/**
 * @typedef {object} Metric
 * @property {Words} name
 * @property {string} table
 * @property {string} column
 * @property {boolean} [addsUp] whether a period has the sum of its days; if not, it has its last day's
 * @property {number} [digits]
 * @property {string} [unit]
 * @property {boolean} [uncompared] for a ratio, or a count that starts again each week or month
 * @property {Words} [meaning]
 */

/**
 * @param {Metric} metric
 * @param {string[]} days
 * @returns {Count | undefined}
 */
function measured(metric, days) {
  const count = periodTotal(metric.table, metric.addsUp ? days : days.slice(-1), metric.column);
  const { digits, unit, uncompared } = metric;
  // NULL is a ratio of nothing.
  return count && !count.hidden ? { ...count, digits, unit, uncompared } : undefined;
}

/**
 * @param {Metric} metric
 * @param {string[]} days
 */
function metricTile(metric, days) {
  return tile(
    metric.name,
    days,
    (period) => measured(metric, period),
    days.length > 1 ? tag(metric.addsUp ? ["各日合计", "Sum of the days"] : ["最后一天", "On the last day"]) : "",
    metric.meaning ? note(metric.meaning) : "",
  );
}

/**
 * @param {Words} title
 * @param {"bar" | "line"} type
 * @param {Metric[]} metrics
 */
function metricCard(title, type, metrics) {
  const series = metrics.map((metric) => ({
    name: metric.name,
    type,
    counts: chartDays().map((day) => measured(metric, [day])),
  }));
  return card(title, chart(dayAxis(), series));
}
