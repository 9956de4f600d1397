// Figures of which a table has one a day, and never hides it.

/**
 * @typedef {object} Metric
 * @property {Words} name
 * @property {string} table
 * @property {string} column
 * @property {boolean} [addsUp] whether a period has the sum of its days; if not, it has its last day's
 * @property {Row} [wanted] the values of its row, if a day has several
 * @property {[part: string, whole: string]} [shareOf] for a percentage: a period has that of these columns' sums
 * @property {string} [knownFrom] the first day on which a zero means something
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
  const { table: name, digits, unit, uncompared, wanted, shareOf, knownFrom = "" } = metric;
  if (shareOf && days.length > 1) {
    const [part, whole] = shareOf.map((column) => periodTotal(name, days, column));
    return part && whole?.shown
      ? { ...part, shown: (100 * part.shown) / whole.shown, digits, unit, uncompared }
      : undefined;
  }
  const counted = metric.addsUp ? days : days.slice(-1);
  const count = periodTotal(name, counted, metric.column, wanted);
  // NULL is a ratio of nothing.
  if (!count || count.hidden || (wanted && !rowsOf(name, counted, wanted).length)) return undefined;
  return { ...count, digits, unit, uncompared, early: !count.shown && counted[0] < knownFrom };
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
    days.length > 1
      ? tag(metric.addsUp || metric.shareOf ? ["各日合计", "Sum of the days"] : ["最后一天", "On the last day"])
      : "",
    metric.meaning ? note(metric.meaning) : "",
    measured(metric, days)?.early
      ? note([`历史数据不足，${metric.knownFrom} 起才可得知。`, `The history is too short until ${metric.knownFrom}.`])
      : "",
  );
}

/**
 * @param {Metric[]} metrics
 * @param {string[]} days
 */
function metricHeadlines(metrics, days) {
  return headlines(metrics.map((metric) => metricTile(metric, days)));
}

/**
 * @param {Words} title
 * @param {"bar" | "line"} type
 * @param {Metric[]} metrics
 * @param {...Part} remarks
 */
function metricCard(title, type, metrics, ...remarks) {
  const series = metrics.map((metric) => ({
    name: metric.name,
    type,
    counts: chartDays().map((day) => measured(metric, [day])),
  }));
  return card(title, chart(dayAxis(), series), remarks);
}
