// The section on growth: active devices, sales, the funnel and retention.

/** No device can be silent or lost before the history is 7 days old. */
const ABSENCE_KNOWN_FROM = addDays(table("first_activity")?.[0]?.day ?? about("FIRST"), 7);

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
    knownFrom: ABSENCE_KNOWN_FROM,
    meaning: ["只来过一天，且已过 7 天。", "Seen on one day only, 7 or more days ago."],
  },
  lost: {
    name: ["流失设备", "Lost"],
    table: "ads_wastage_count",
    column: "wastage_count",
    knownFrom: ABSENCE_KNOWN_FROM,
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

const RATE = { digits: 2, unit: "%", uncompared: true };

/** @type {Record<string, Metric>} */
const CONVERSION = {
  order: {
    ...RATE,
    name: ["访问到下单", "Visit to order"],
    table: "ads_user_action_convert_day",
    column: "visitor2order_convert_ratio",
    shareOf: ["order_u_count", "total_visitor_m_count"],
  },
  payment: {
    ...RATE,
    name: ["下单到支付", "Order to payment"],
    table: "ads_user_action_convert_day",
    column: "order2payment_convert_ratio",
    shareOf: ["payment_u_count", "order_u_count"],
  },
};

/** @returns {Metric[]} one for each age that the charts' days have */
function retentionRates() {
  const rows = chartDays().flatMap((day) => table("ads_user_retention_day_rate", day) ?? []);
  return [...groups(rows, "retention_day").keys()]
    .sort((a, b) => Number(a) - Number(b))
    .map((age) => ({
      ...RATE,
      name: [`第 ${age} 天`, `Day ${age}`],
      table: "ads_user_retention_day_rate",
      column: "retention_ratio",
      wanted: { retention_day: age },
    }));
}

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
 * A row for each day's new devices, with what the chosen period says of them, or the week up to the chosen day.
 * @param {string[]} chosen
 */
function retentionCard(chosen) {
  const days =
    chosen.length > 1 ? chosen : carriedDays().filter((day) => day <= chosen[0] && day > addDays(chosen[0], -7));
  const all = rowsOf("ads_user_retention_day_rate", days);
  const ages = [...groups(all, "retention_day").keys()].sort((a, b) => Number(a) - Number(b));
  const rows = [...groups(all, "create_date")]
    .sort(([a], [b]) => String(a).localeCompare(String(b)))
    .map(([day, cohort]) => [
      dated(String(day)),
      figure(total([cohort[0]], "new_mid_count")),
      ...ages.map((age) => {
        const row = cohort.find((each) => each.retention_day === age);
        return row ? figure({ ...total([row], "retention_ratio"), ...RATE }) : "";
      }),
    ]);
  /** @type {Words[]} */
  const headings = [
    ["首次出现", "First seen"],
    ["新增设备", "New devices"],
  ];
  for (const age of ages) headings.push([`第 ${age} 天`, `Day ${age} (%)`]);
  return card(
    ["留存率", "Retention"],
    html("p", { class: "period" }, periodText(days)),
    rows.length
      ? sheet("", headings.map(both), rows)
      : absent(["此前没有新增设备。", "The days before had no new devices."]),
    note(["新增设备中，在这些日期再次出现的比例。", "The share of a day's new devices that came back on these days."]),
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
    metricHeadlines(Object.values(ACTIVITY), days),
    metricHeadlines(Object.values({ ...SALES, ...CONVERSION }), days),
    grid("two", [
      metricCard(["活跃设备", "Active devices"], "line", [ACTIVITY.day, ACTIVITY.week, ACTIVITY.month]),
      metricCard(["每日金额", "Sales by day"], "bar", [SALES.value, SALES.paid]),
    ]),
    grid("three", [
      funnelCard(days),
      metricCard(["每日下单率（%）", "Visit to order by day, %"], "line", [CONVERSION.order]),
      metricCard(["每日支付率（%）", "Order to payment by day, %"], "line", [CONVERSION.payment]),
    ]),
    grid("two", [
      retentionRates().length
        ? metricCard(
            ["每日留存率（%）", "Retention by day, %"],
            "line",
            retentionRates(),
            note(["按回访的日期计。", "By the day on which the devices came back."]),
          )
        : "",
      retentionCard(days),
    ]),
  ],
});
