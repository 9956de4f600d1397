// The section on the mall: new devices, new payers and the paying ratio.

/** @type {Record<string, Metric>} */
const MALL = {
  devices: { name: ["新增设备", "New devices"], table: "ads_new_mid_count", column: "new_mid_count", addsUp: true },
  payers: { name: ["新增付费用户", "New payers"], table: "ads_pay_user_count", column: "pay_count", addsUp: true },
  allDevices: { name: ["累计设备", "Devices so far"], table: "ads_pay_user_ratio", column: "user_count" },
  allPayers: { name: ["累计付费用户", "Payers so far"], table: "ads_pay_user_ratio", column: "pay_count" },
  ratio: {
    name: ["付费率", "Paying ratio"],
    table: "ads_pay_user_ratio",
    column: "pay_count_ratio",
    digits: 2,
    unit: "%",
    uncompared: true,
    meaning: ["累计付费用户占累计设备的比例。", "Payers so far, as a share of devices so far."],
  },
};

addSection({
  id: "mall",
  title: ["商城", "Mall"],
  order: 50,
  tables: ["ads_new_mid_count", "ads_pay_user_count", "ads_pay_user_ratio"],
  draw: ({ days }) => [
    metricHeadlines(Object.values(MALL), days),
    grid("two", [
      metricCard(["每日新增", "New by day"], "bar", [MALL.devices, MALL.payers]),
      metricCard(["付费率（%）", "Paying ratio, %"], "line", [MALL.ratio]),
    ]),
  ],
});
