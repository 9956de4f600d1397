// The ways in which the warehouse counts visitors, behind one interface. Other subjects add theirs.

/** @typedef {{id: string, count: Count, rank?: number}} Destination */

/**
 * @typedef {object} Measure
 * @property {Words} name
 * @property {Words} [summedName] its name for several days, if people are then counted again
 * @property {Words} meaning
 * @property {"bar" | "line"} [charted] how the chart of the days shows it
 * @property {(level: string) => Source} source
 */

/**
 * Where the counts of one level are.
 * @typedef {{table: string, wanted: Row, zone: string, count: string}} Source
 */

/**
 * @typedef {object} Method
 * @property {Words} name
 * @property {Measure[]} measures the first is the one that is ranked and has indicators
 * @property {(level: string) => Source} indicators with the columns indicator and value
 * @property {string[]} tables
 * @property {(view: View) => [Words, Words][]} definitions
 * @property {(view: View) => Part[]} [notices]
 * @property {(view: View) => Part[]} [charts] of the chosen destination
 * @property {(view: View) => Part[]} [lists] likewise
 */

/** @type {Record<string, Method>} by subject, for those that the page carries */
const METHODS = {};

/** @type {string[]} the tables of them all */
const tourismTables = [];

/**
 * @param {string} subject
 * @param {Method} method
 */
function addMethod(subject, method) {
  if (!method.tables.some((name) => hasTable(name))) return;
  METHODS[subject] = method;
  tourismTables.push(...method.tables.filter((name) => !tourismTables.includes(name)));
}

/**
 * @param {Measure} measure
 * @param {string[]} days
 */
function measureName(measure, days) {
  return (days.length > 1 && measure.summedName) || measure.name;
}

/**
 * @param {Measure} measure
 * @param {string[]} days
 * @param {string} zone
 */
function zoneCount(measure, days, zone) {
  const source = measure.source(levelOf(zone));
  return periodTotal(source.table, days, source.count, { ...source.wanted, [source.zone]: zone });
}

/**
 * The destinations at a level, largest first and the hidden last. A county that is in no city stands among the cities.
 * @param {Measure} measure
 * @param {string[]} days
 * @param {string} level
 * @returns {Destination[]}
 */
function destinations(measure, days, level) {
  const source = measure.source(level);
  const found = periodTotals(source.table, days, source.zone, source.count, source.wanted)
    .map(({ value, count }) => ({ id: String(value), count }))
    .filter(({ id }) => id !== "all" && !(level === "city" && isDirect(id)));
  if (level === "city") found.push(...destinations(measure, days, "county").filter(({ id }) => isDirect(id)));
  return withRanks(found);
}

/**
 * The sum over all destinations at a level. The page has it as the zone "all", summed before rounding.
 * @param {Measure} measure
 * @param {string[]} days
 * @param {string} level
 * @returns {Count | undefined}
 */
function levelCount(measure, days, level) {
  const source = measure.source(level);
  return periodTotal(source.table, days, source.count, { ...source.wanted, [source.zone]: "all" });
}

/**
 * A tile for each measure of each method.
 * @param {string[]} days
 * @param {(measure: Measure, days: string[]) => Count | undefined} count
 * @param {...Part} remarks
 */
function measureTiles(days, count, ...remarks) {
  const tiles = Object.values(METHODS).flatMap(({ name, measures }) =>
    measures.map((measure) =>
      tile(measureName(measure, days), days, (period) => count(measure, period), tag(name), note(measure.meaning)),
    ),
  );
  return headlines(tiles, ...remarks);
}

/**
 * @param {(measure: Measure, days: string[]) => Count | undefined} count
 * @param {...Part} remarks
 */
function dayCard(count, ...remarks) {
  const series = Object.values(METHODS)
    .flatMap(({ measures }) => measures)
    .flatMap((measure) =>
      measure.charted
        ? [{ name: measure.name, type: measure.charted, counts: chartDays().map((day) => count(measure, [day])) }]
        : [],
    );
  return card(["每日客流", "Visitors by day"], chart(dayAxis(), series), remarks);
}

/** @param {string} level */
function touristIndicators(level) {
  return { table: `ads_${level}_tourist_d`, wanted: {}, zone: `d_${level}_id`, count: "tourist_cnt" };
}

/**
 * With the thresholds that the days were built with.
 * @param {View} view
 * @returns {[Words, Words][]}
 */
function touristDefinitions({ days }) {
  const used = rowsOf("thresholds", days)[0];
  const hours = used?.MIN_HOURS ?? "MIN_HOURS";
  const [county, city, province] = ["COUNTY_KM", "CITY_KM", "PROVINCE_KM"].map((name) => used?.[name] ?? name);
  return [
    [
      ["游客", "Tourists"],
      [
        `当天在一地停留超过 ${hours} 小时且远离居住地的人，通勤者也算在内。仅用于同按此口径统计的往年数字比较。`,
        `People who stayed over ${hours} hours in a place far from home that day, commuters included. Quote it only beside earlier figures of the same method.`,
      ],
    ],
    [
      ["层级", "Levels"],
      [
        `游客须离家超过 ${county} 公里（区县）、${city} 公里（城市）或 ${province} 公里（省份），所以省的游客可能少于其城市。`,
        `A tourist is over ${county} km from home for a county, ${city} km for a city and ${province} km for a province. So a province can have fewer tourists than one of its cities.`,
      ],
    ],
  ];
}

addMethod("tour", {
  name: ["停留口径", "Method tour"],
  measures: [
    {
      name: ["游客", "Tourists"],
      summedName: ["游客人天数", "Tourist-days"],
      meaning: ["当天远离居住地停留的人，含通勤者。", "People far from home that day, commuters too."],
      charted: "bar",
      source: (level) => ({ ...touristIndicators(level), wanted: { indicator: "total" } }),
    },
  ],
  indicators: touristIndicators,
  tables: Object.keys(LEVELS).map((level) => touristIndicators(level).table),
  definitions: touristDefinitions,
});
