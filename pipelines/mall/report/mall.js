// The section on the mall: new devices, new payers and the paying ratio.

/** @typedef {{name: Words, table: string, column: string}} Metric */

/** @type {Record<string, Metric>} */
const METRICS = {
  devices: { name: ["新增设备", "New devices"], table: "ads_new_mid_count", column: "new_mid_count" },
  payers: { name: ["新增付费用户", "New payers"], table: "ads_pay_user_count", column: "pay_count" },
  allDevices: { name: ["累计设备", "Devices so far"], table: "ads_pay_user_ratio", column: "user_count" },
  allPayers: { name: ["累计付费用户", "Payers so far"], table: "ads_pay_user_ratio", column: "pay_count" },
};

/** @type {Metric} */
const RATIO = { name: ["付费率", "Paying ratio"], table: "ads_pay_user_ratio", column: "pay_count_ratio" };

/**
 * Nothing is hidden here: NULL is a ratio without devices.
 * @param {Metric} metric
 * @param {string} day
 */
function measured(metric, day) {
  const rows = table(metric.table, day);
  return rows?.[0][metric.column] === null ? undefined : rows && total(rows, metric.column);
}

/** @param {string} day */
function ratioText(day) {
  const row = table(RATIO.table, day)?.[0];
  if (!row) return countText(undefined);
  return row[RATIO.column] === null ? "–" : `${row[RATIO.column]}%`;
}

/**
 * @param {Metric} metric
 * @param {"bar" | "line"} type
 */
function metricSeries(metric, type) {
  return { name: metric.name, type, counts: allDays().map((day) => measured(metric, day)) };
}

/** @param {string} day */
function mallSection(day) {
  const title = heading(["商城", "Mall"], day);
  const metrics = Object.values(METRICS);
  if (!metrics.some((metric) => table(metric.table, day))) return [title, notBuilt("mall", day)];
  const before = dayBefore(day);
  return [
    title,
    ...staleNotices(/^ads_(new_mid|pay_user)_/),
    grid("tiles", [
      ...metrics.map((metric) => countTile(metric.name, measured(metric, day), measured(metric, before))),
      tile(RATIO.name, ratioText(day), ratioText(before)),
    ]),
    grid("two", [
      card(
        ["每日新增", "New by day"],
        chart(dayAxis(), [metricSeries(METRICS.devices, "bar"), metricSeries(METRICS.payers, "bar")]),
      ),
      card(
        ["付费率（%）", "Paying ratio, %"],
        chart(dayAxis(), [{ ...metricSeries(RATIO, "line"), unit: "%" }]),
        note(["累计付费用户占累计设备的比例。", "Payers so far, as a share of devices so far."]),
      ),
    ]),
  ];
}

addSection({ id: "mall", title: ["商城", "Mall"], order: 40, draw: ({ day }) => mallSection(day) });
