// Trips, as a method of the sections on tourism: their figures, hours, nights and flows.

/** @type {Words} */
const BY_TRIPS = ["出行口径", "Method trips"];

/**
 * @param {string} count a column of ads_visitor_d
 * @returns {Measure["source"]}
 */
function visitorSource(count) {
  return (level) => ({ table: "ads_visitor_d", wanted: { level }, zone: "zone_id", count });
}

/** @param {View} view */
function onwardCards({ days, zone }) {
  const wanted = { level: levelOf(zone), from_zone_id: zone };
  const list = periodTotals("ads_flow_d", days, "to_zone_id", "trips", wanted).map(({ value, count }) => ({
    label: zoneLabel(String(value)),
    count,
  }));
  return list.length
    ? [card(["下一站", "Next destination"], tag(BY_TRIPS), rankedBars(["人次", "Trips"], list, 10))]
    : [];
}

/** @param {View} view */
function presenceCards({ days, zone }) {
  if (!days.some((day) => hasTable("ads_presence_h", day))) return [];
  return [
    card(
      ["分时客流", "Visitors by hour"],
      tag(BY_TRIPS),
      hourChart("ads_presence_h", days, (row) => liesIn(String(row.county_id), zone)),
      levelOf(zone) === "county" ? "" : note(["为所辖各区县访客之和。", "The sum of its counties' visitors."]),
      days.length > 1 ? note(["为各日同一时刻之和。", "Each hour is summed over the days."]) : "",
      note(["最后几小时略偏低。", "The last hours read a little low."]),
    ),
  ];
}

/** @param {View} view */
function overnightCard({ zone }) {
  const wanted = { level: levelOf(zone), zone_id: zone };
  /** @param {string} column */
  const daily = (column) => chartDays().map((day) => periodTotal("ads_visitor_d", [day], column, wanted));
  return card(
    ["一日游与过夜游", "Same-day against overnight"],
    tag(BY_TRIPS),
    chart(dayAxis(), [
      { name: ["一日游", "Same-day trips"], type: "bar", counts: daily("same_day_trips") },
      { name: ["过夜游", "Overnight trips"], type: "bar", counts: daily("overnight_trips") },
    ]),
    note(["按出行结束的日期计。", "A trip counts on the day that it ended."]),
  );
}

function overcountNotices() {
  const days = daysText(carriedDays().filter((day) => hasTable("warm_up", day)));
  if (!days) return [];
  return [
    doubtNotice([
      `${days} 的到访数据偏高：历史数据不足，通勤者和定期往来者尚未识别。`,
      `Trips overcount in the first weeks (${days}): commuters and habits are not yet known.`,
    ]),
  ];
}

/** @type {[Words, Words][]} */
const TRIP_DEFINITIONS = [
  [
    ["到访人次", "Arrivals"],
    [
      "离开惯常环境的每次出行，在每个目的地只计一次，不含通勤。各日可以相加。对外发布“接待人次”时请用此数。",
      "A trip outside one's usual environment counts once in each destination, and commuting does not. Days can be added up. This is the figure to quote.",
    ],
  ],
  [
    ["在地访客", "Visitors"],
    [
      "当天身在该地的出行者，含此前到达的人。各日相加得到人天数，而不是人数。",
      "The people on a trip who were there that day, also those who arrived earlier. Their sum over days is visitor-days, not people.",
    ],
  ],
  [
    ["过夜人次", "Nights"],
    [
      "前一晚在该地过夜的人次：5 月 1 日的数字是 4 月 30 日晚。",
      "The nights that began on the evening before: the figure of 1 May is for the night of 30 April.",
    ],
  ],
  [
    ["范围", "Coverage"],
    [
      "均为一家运营商用户的估算值，未推算到全部人口。",
      "All are estimates for one carrier's subscribers, and are not scaled to the population.",
    ],
  ],
];

addMethod("trips", {
  name: BY_TRIPS,
  measures: [
    {
      name: ["到访人次", "Arrivals"],
      meaning: ["每次出行计一次。对外请用此数。", "Once per trip. The figure to quote."],
      charted: "line",
      source: visitorSource("arrivals"),
    },
    {
      name: ["在地访客", "Visitors"],
      summedName: ["人天数", "Visitor-days"],
      meaning: ["当天在此的出行者，含此前到达的。", "There that day, whenever they arrived."],
      source: visitorSource("visitors"),
    },
    {
      name: ["过夜人次", "Nights"],
      meaning: ["指前一晚。", "Those of the evening before."],
      charted: "line",
      source: visitorSource("nights"),
    },
  ],
  indicators: (level) => ({ table: "ads_visitor_profile_d", wanted: { level }, zone: "zone_id", count: "arrivals" }),
  tables: ["ads_visitor_d", "ads_visitor_profile_d", "ads_flow_d", "ads_presence_h"],
  definitions: () => TRIP_DEFINITIONS,
  notices: overcountNotices,
  charts: (view) => [...presenceCards(view), overnightCard(view)],
  lists: onwardCards,
});
