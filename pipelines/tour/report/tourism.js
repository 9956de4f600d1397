// The section on all destinations: headline numbers, rankings, the map and the days.

/**
 * @param {string} level
 * @param {string} id
 */
function zoneLabel(level, id) {
  return html("span", {}, zoneName(level, id), " ", html("small", {}, zoneParent(level, id)));
}

/**
 * @param {Words} title
 * @param {View} view
 * @param {(view: View) => Count | undefined} count
 */
function dayTile(title, view, count) {
  return countTile(title, count(view), count({ ...view, day: dayBefore(view.day) }));
}

/**
 * The tiles of the subject trips, if it is built.
 * @param {View} view
 * @param {Words} [scope] what each title begins with in Chinese, and ends with in English
 */
function tripTiles(view, [chinese, english] = ["", ""]) {
  if (!table("ads_visitor_d", view.day)) return [];
  return Object.entries({
    arrivals: ["到访人次", "Arrivals"],
    visitors: ["在地访客", "Visitors"],
    nights: ["过夜人次", "Nights"],
  }).map(([column, title]) =>
    dayTile([chinese + title[0], title[1] + english], view, (on) => visitorCount(on, column)),
  );
}

/**
 * Both methods, day by day.
 * @param {View} view
 */
function dayCard(view) {
  const views = allDays().map((day) => ({ ...view, day }));
  /** @type {Series[]} */
  const series = [
    { name: METHODS.tour.name, type: "bar", counts: views.map((on) => headcount({ ...on, method: "tour" })) },
    { name: METHODS.trips.name, type: "line", counts: views.map((on) => visitorCount(on, "arrivals")) },
    { name: ["过夜人次", "Nights"], type: "line", counts: views.map((on) => visitorCount(on, "nights")) },
  ];
  return card(
    ["每日客流", "Visitors by day"],
    chart(
      dayAxis(),
      series.filter(({ counts }) => counts.some(Boolean)),
    ),
  );
}

/** @param {View} view */
function rankingCard(view) {
  const [level, method] = [LEVELS[view.level], METHODS[view.method].name];
  const list = destinations(view).map(({ id, count }) => {
    const choice = { "data-level": view.level, "data-zone": id, "aria-current": id === view.zone && "true" };
    return { label: html("button", choice, zoneLabel(view.level, id)), count };
  });
  return card([`${level[0]}${method[0]}排行`, `${method[1]} by ${view.level}`], bars(list, 8));
}

/**
 * What the methods count, with the thresholds that the day was built with.
 * @param {string} day
 */
function definitions(day) {
  const used = table("thresholds", day)?.[0];
  const km = used && `${used.COUNTY_KM} / ${used.CITY_KM} / ${used.PROVINCE_KM}`;
  return [
    used
      ? note([
          `游客：当天在一地停留超过 ${used.MIN_HOURS} 小时，且离家超过 ${km} 公里（区县 / 城市 / 省份）。`,
          `A tourist stayed over ${used.MIN_HOURS} hours that day, over ${km} km from home (county / city / province).`,
        ])
      : "",
    table("ads_visitor_d", day)
      ? note([
          "到访人次：每次出行在每个目的地只计一次，不含通勤，属估算值。",
          "An arrival counts once per trip and destination, leaves out commuters, and is an estimate.",
        ])
      : "",
    note([
      "合计为各目的地之和，去过多地的人会重复计入。",
      "Headline numbers are sums over destinations: someone who went to two counts twice.",
    ]),
  ];
}

function overcountNotices() {
  const days = allDays().filter((day) => table("warm_up", day));
  if (!days.length) return [];
  const span = days.length > 1 ? `${days[0]} – ${days[days.length - 1]}` : days[0];
  return [
    notice([
      `${span} 的到访数据偏高：这是历史的第一周，通勤者尚未识别。`,
      `Trips overcount in the first week (${span}): commuters are not yet known.`,
    ]),
  ];
}

/** @param {View} view */
function tourismSection(view) {
  const title = heading(["旅游", "Tourism"], view.day);
  const all = { ...view, zone: "" };
  if (!headcount(all)) return [title, notBuilt(view.method, view.day)];
  const levels = Object.keys(LEVELS);
  const tiles = levels.map((level) =>
    dayTile([`${LEVELS[level][0]}级游客`, `Tourists, by ${level}`], { ...all, level, method: "tour" }, headcount),
  );
  return [
    title,
    ...staleNotices(/^ads_(.*_tourist_d|visitor_.*|flow_d|presence_h)$/),
    ...overcountNotices(),
    grid("tiles", [...tiles, ...tripTiles(all, [`${LEVELS[view.level][0]}级`, `, by ${view.level}`])]),
    grid(
      "three",
      levels.map((level) => rankingCard({ ...view, level, zone: level === view.level ? view.zone : "" })),
    ),
    grid("two", [card(["目的地分布", "Where visitors went"], overviewMap(view, destinations(view))), dayCard(all)]),
    ...definitions(view.day),
  ];
}

addSection({ id: "tourism", title: ["旅游", "Tourism"], order: 10, draw: tourismSection });

addMenu({
  name: "method",
  title: ["口径", "Method"],
  options: () => Object.entries(METHODS).map(([method, { name }]) => [method, `${name.join(" ")} (${method})`]),
});

addMenu({
  name: "level",
  title: ["层级", "Level"],
  options: () => Object.entries(LEVELS).map(([level, words]) => [level, words.join(" ")]),
});

addMenu({
  name: "zone",
  title: ["目的地", "Destination"],
  options: (view) =>
    destinations(view).map(({ id }) => [id, `${zoneName(view.level, id)} ${zoneParent(view.level, id)}`.trim()]),
});
