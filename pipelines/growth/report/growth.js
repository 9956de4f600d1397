// The section on growth: active devices, sales, the funnel and retention.

/** @type {Record<string, Metric>} */
const ACTIVITY = {
  day: { name: ["日活跃设备", "Active that day"], table: "ads_uv_count", column: "day_count" },
  week: { name: ["本周活跃", "Active since Monday"], table: "ads_uv_count", column: "wk_count", uncompared: true },
  month: { name: ["本月活跃", "Active this month"], table: "ads_uv_count", column: "mn_count", uncompared: true },
  streak: {
    name: ["连续活跃", "With a streak"],
    table: "ads_continuity_uv_count",
    column: "continuity_count",
    meaning: ["近 7 天内连续 3 天活跃。", "Three days running, within the last 7."],
  },
  silent: {
    name: ["沉默设备", "Silent"],
    table: "ads_silent_count",
    column: "silent_count",
    meaning: ["只来过一天，且已过 7 天。", "Seen on one day only, 7 or more days ago."],
  },
  lost: {
    name: ["流失设备", "Lost"],
    table: "ads_wastage_count",
    column: "wastage_count",
    meaning: ["至少 7 天未出现。", "Last seen 7 or more days ago."],
  },
};

/** @type {Record<string, Metric>} */
const SALES = {
  orders: { name: ["订单数", "Orders"], table: "ads_gmv_sum_day", column: "gmv_count", addsUp: true },
  value: {
    name: ["下单金额", "Order value (GMV)"],
    table: "ads_gmv_sum_day",
    column: "gmv_amount",
    addsUp: true,
    digits: 2,
  },
  paid: { name: ["支付金额", "Payments"], table: "ads_gmv_sum_day", column: "gmv_payment", addsUp: true, digits: 2 },
};

/** @param {string[]} days */
function funnelCard(days) {
  /** @type {[Words, string][]} */
  const steps = [
    [["访问设备", "Devices seen"], "total_visitor_m_count"],
    [["下单用户", "Users who ordered"], "order_u_count"],
    [["支付用户", "Users who paid"], "payment_u_count"],
  ];
  const list = steps.flatMap(([name, column]) => {
    const count = periodTotal("ads_user_action_convert_day", days, column);
    return count ? [{ label: both(name), count }] : [];
  });
  return card(
    ["转化漏斗", "Funnel"],
    bars(["数量", "Count"], list, steps.length, list[0]?.count),
    days.length > 1 ? note(["为各日之和。", "Each step is summed over the days."]) : "",
  );
}

/**
 * A row for each day's new devices, with what the chosen days say of them.
 * @param {string[]} days
 */
function retentionCard(days) {
  const all = rowsOf("ads_user_retention_day_rate", days);
  const ages = [...groups(all, "retention_day").keys()].sort((a, b) => Number(a) - Number(b));
  const rows = [...groups(all, "create_date")]
    .sort(([a], [b]) => String(a).localeCompare(String(b)))
    .map(([day, cohort]) => [
      String(day),
      figure(total([cohort[0]], "new_mid_count")),
      ...ages.map((age) => {
        const row = cohort.find((each) => each.retention_day === age);
        return row ? numeral(`${row.retention_ratio}%`) : "";
      }),
    ]);
  /** @type {Words[]} */
  const headings = [
    ["首次出现", "First seen"],
    ["新增设备", "New devices"],
  ];
  for (const age of ages) headings.push([`第 ${age} 天`, `Day ${age}`]);
  return card(
    ["留存率", "Retention"],
    rows.length
      ? sheet("", headings.map(both), rows)
      : absent(["此前没有新增设备。", "The days before had no new devices."]),
    note([
      "新增设备中，在所选日期再次出现的比例。",
      "The share of a day's new devices that came back on the chosen days.",
    ]),
  );
}

addSection({
  id: "growth",
  title: ["增长", "Growth"],
  order: 60,
  tables: [
    ...new Set(Object.values({ ...ACTIVITY, ...SALES }).map((metric) => metric.table)),
    "ads_user_action_convert_day",
    "ads_user_retention_day_rate",
  ],
  draw: ({ days }) => [
    ...[ACTIVITY, SALES].map((metrics) =>
      grid(
        "tiles",
        Object.values(metrics).map((metric) => metricTile(metric, days)),
      ),
    ),
    grid("two", [
      metricCard(["活跃设备", "Active devices"], "line", [ACTIVITY.day, ACTIVITY.week, ACTIVITY.month]),
      metricCard(["每日金额", "Sales by day"], "bar", [SALES.value, SALES.paid]),
      funnelCard(days),
      retentionCard(days),
    ]),
  ],
});
