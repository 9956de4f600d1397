// The section on all destinations, and the menus that choose among them.

/**
 * The measure that the chosen method ranks.
 * @param {View} view
 */
function rankedMeasure(view) {
  return METHODS[view.method].measures[0];
}

/**
 * @param {string} level
 * @param {string} zone
 */
function chooseDestination(level, zone) {
  choose({ level, zone, tab: "destination" });
}

/**
 * @param {View} view
 * @param {string} level
 */
function rankingCard(view, level) {
  const name = measureName(rankedMeasure(view), view.days);
  const ranking = destinations(rankedMeasure(view), view.days, level);
  const list = ranking.map(({ id, count, rank }) => ({
    label: button(zoneLabel(id), () => chooseDestination(level, id), { "aria-current": id === view.zone && "true" }),
    count,
    rank,
  }));
  return card(
    [`${LEVELS[level][0]}${name[0]}排行`, `${name[1]} by ${level}`],
    tag(METHODS[view.method].name),
    bars(name, list, 8),
    ranking.some(({ id }) => levelOf(id) !== level)
      ? note(["省直辖县按区县级数字列出。", "A county that is in no city stands here with its figure as a county."])
      : "",
  );
}

/** @param {View} view */
function tourismSection(view) {
  /** @type {(measure: Measure, days: string[]) => Count | undefined} */
  const count = (measure, days) => levelCount(measure, days, view.level);
  const [chinese, english] = LEVELS[view.level];
  const methods = Object.values(METHODS);
  const scope = () =>
    tag([
      `各${chinese}之和，去过多地的人会重复计入`,
      `Sum over every ${english.toLowerCase()}: someone who went to two counts twice`,
    ]);
  return [
    ...methods.flatMap(({ notices }) => notices?.(view) ?? []),
    measureTiles(view.days, count, scope()),
    grid("two", [overviewCard(view), dayCard(count, scope())]),
    grid(
      "three",
      Object.keys(LEVELS).map((level) => rankingCard(view, level)),
    ),
    card(["指标说明", "What the figures mean"], glossary(methods.flatMap(({ definitions }) => definitions(view)))),
  ];
}

/** @type {Map<string, string[]>} */
const zonesByLevel = new Map();

/**
 * Every zone at a level that some day has by some method, so that a choice outlasts a change of either.
 * @param {string} level
 * @returns {string[]}
 */
function knownZones(level) {
  if (!zonesByLevel.has(level)) {
    const own = Object.values(METHODS).flatMap(({ measures }) => destinations(measures[0], reportDays(), level));
    const around = level === "county" ? [] : knownZones("county").map((county) => zoneAround(county, level));
    zonesByLevel.set(level, [...new Set([...own.map(({ id }) => id), ...around])].sort());
  }
  return zonesByLevel.get(level) ?? [];
}

/**
 * The zones at the view's level, the busiest first.
 * @param {View} view
 */
function offeredZones(view) {
  const ranked = destinations(rankedMeasure(view), view.days, view.level).map(({ id }) => id);
  return [...new Set([...ranked, ...knownZones(view.level)])];
}

/** The smallest place that the reader has chosen within the present one, so that a change of level leads back to it. */
let narrowestZone = "";

/**
 * @param {View} view
 * @param {string} wanted a zone at another level
 */
function nearestZone(view, wanted) {
  if (!liesIn(narrowestZone, wanted)) narrowestZone = wanted;
  return offeredZones(view).find((id) => liesIn(narrowestZone, id) || liesIn(id, narrowestZone));
}

/** The day with the most tourists, or the last of those that tie. */
function busiestDay() {
  const tourists = reportDays().map((day) => levelCount(METHODS.tour.measures[0], [day], "county")?.shown ?? -1);
  return reportDays()[tourists.lastIndexOf(Math.max(...tourists))];
}

if (METHODS.tour) openingChoices.day = busiestDay();

addSection({
  id: "tourism",
  title: ["旅游", "Tourism"],
  order: 10,
  rounded: true,
  tables: tourismTables,
  menus: ["method", "level", "zone"],
  draw: tourismSection,
});

addSection({
  id: "destination",
  title: ["目的地", "Destination"],
  order: 20,
  rounded: true,
  tables: tourismTables,
  menus: ["method", "level", "zone"],
  heading: destinationHeading,
  draw: destinationSection,
});

addMenu({
  name: "method",
  title: ["口径", "Method"],
  options: () => Object.entries(METHODS).map(([subject, { measures }]) => [subject, measures[0].name.join(" ")]),
});

addMenu({
  name: "level",
  title: ["层级", "Level"],
  options: () => Object.entries(LEVELS).map(([level, words]) => [level, words.join(" ")]),
});

addMenu({
  name: "zone",
  title: ["目的地", "Destination"],
  options: (view) => offeredZones(view).map((id) => [id, `${zoneName(id)} ${parentName(id)}`.trim()]),
  nearest: nearestZone,
  tab: "destination",
  implies: (zone) => ({ zone, tab: currentChoices.tab === "tourism" ? "destination" : currentChoices.tab }),
});
