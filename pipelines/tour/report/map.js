// The map of all destinations, and the map of one. They have borders if the report was given some.

/** @typedef {Position & {side: number}} Cell */

const LARGEST_RADIUS = 20;

/** @type {Record<string, number>} */
const CELL_SIDES = { 1: 0.001, 2: 0.002, 4: 0.005, 5: 0.01, 6: 0.02, 8: 0.05, 9: 0.1 };

/**
 * A cell, by its centre.
 * @param {string} id
 * @returns {Cell}
 */
function cellOf(id) {
  const side = CELL_SIDES[id.slice(-2, -1)];
  return { lon: Number(id.slice(0, -8)) / 1e4 + side / 2, lat: Number(id.slice(-8, -2)) / 1e4 + side / 2, side };
}

for (const level of Object.keys(LEVELS)) STANDS_AS[`cells_${level}`] = `ads_${level}_tourist_d`;

/** @typedef {{adcode: string, rings: Position[][]}} Outline */

/** @type {Outline[]} */
const OUTLINES = [...groups(table("borders") ?? [], "adcode")].map(([adcode, rows]) => ({
  adcode: adcodeOf(String(adcode)),
  rings: rows.map(({ ring }) =>
    String(ring)
      .split(" ")
      .map((point) => point.split(",").map(Number))
      .map(([lon, lat]) => ({ lon, lat })),
  ),
}));

/**
 * The outlines of a zone's counties.
 * @param {string} zone
 */
function outlinesOf(zone) {
  return OUTLINES.filter(({ adcode }) => liesIn(adcode, zone.slice(zone.length % 2)));
}

/** @param {Outline[]} outlines */
function cornersOf(outlines) {
  return outlines.flatMap(({ rings }) => rings.flat());
}

/**
 * @param {Position[]} positions
 * @returns {Position}
 */
function middleOf(positions) {
  return { lon: extent(positions.map(({ lon }) => lon))[0], lat: extent(positions.map(({ lat }) => lat))[0] };
}

/**
 * @param {Frame} frame
 * @param {Outline[]} outlines
 */
function outlinePath(frame, outlines) {
  const point = (/** @type {Position} */ { lon, lat }) => `${frame.x(lon).toFixed(1)},${frame.y(lat).toFixed(1)}`;
  const path = outlines.flatMap(({ rings }) => rings.map((ring) => `M${ring.map(point).join(" ")}Z`));
  return svg("path", { class: "zone", d: path.join("") });
}

/**
 * Lets a shape tell its destination's count, and choose it.
 * @param {SVGElement} shape
 * @param {View} view
 * @param {Destination} destination
 */
function choosable(shape, view, { id, count }) {
  shape.addEventListener("click", () => chooseDestination(view.level, id));
  shape.classList.toggle("unknown", isHidden(count));
  const title = svg("title", {}, `${zoneName(id)} ${countText(count)}`);
  return filled(shape, { "data-zone": id, "aria-current": id === view.zone && "true" }, [title]);
}

/**
 * @param {Destination[]} ranking
 * @param {Destination[]} drawn
 * @param {Words} why
 */
function undrawnNote(ranking, drawn, why) {
  const ids = new Set(drawn.map(({ id }) => id));
  const names = ranking.flatMap(({ id }) => (ids.has(id) ? [] : zoneName(id)));
  const list = names.slice(0, 12).join("、") + (names.length > 12 ? "…" : "");
  return names.length
    ? note([`${names.length} 个目的地未画出，${why[0]}：${list}。`, `${names.length} not drawn: ${why[1]}.`])
    : "";
}

/**
 * Those that a map must hold: the first, the chosen, and three quarters of the count. A few small places far
 * off would squeeze the others into a clump.
 * @template {Destination} T
 * @param {View} view
 * @param {T[]} ranking
 */
function mainPlaces(view, ranking) {
  let rest = 0.75 * ranking.reduce((sum, { count }) => sum + count.shown, 0);
  return ranking.filter(({ id, count }, i) => {
    const isMain = i < ALWAYS_NAMED || rest > 0 || id === view.zone;
    rest -= count.shown;
    return isMain;
  });
}

/**
 * Labels the places, and notes those that lie beyond the map's edge.
 * @param {Frame} frame
 * @param {(Destination & Position & {r?: number})[]} places
 */
function labelPlaces(frame, places) {
  const within = places
    .map((place) => ({ r: 0, ...place, x: frame.x(place.lon), y: frame.y(place.lat) }))
    .filter(({ x, y }) => isOnMap({ x, y, width: 0, height: 0 }));
  namePlaces(frame, within);
  return undrawnNote(places, within, ["在图幅之外", "they lie beyond the edge"]);
}

/**
 * Each destination within its borders, the darker the larger its count.
 * @param {View} view
 * @param {Destination[]} ranking
 * @param {Words} unit
 */
function shadedMap(view, ranking, unit) {
  const zones = ranking
    .map((each) => ({ ...each, outlines: outlinesOf(each.id) }))
    .filter((each) => each.outlines.length);
  if (!zones.length) return undefined;
  const frame = frameAround(cornersOf(mainPlaces(view, zones).flatMap(({ outlines }) => outlines)), 0);
  const { keys, colourOf } = shadesFor(zones.map(({ count }) => count));
  const shapes = zones.map((zone) =>
    filled(
      choosable(outlinePath(frame, zone.outlines), view, zone),
      { style: zone.count.shown > 0 && `fill: ${colourOf(zone.count)}` },
      [],
    ),
  );
  frame.svg.prepend(outlinePath(frame, OUTLINES), ...shapes.reverse());
  const beyond = labelPlaces(
    frame,
    zones.map((zone) => ({ ...zone, ...middleOf(cornersOf(zone.outlines)) })),
  );
  return [
    frame.svg,
    legend(unit, [
      ...keys,
      legendKey("background: var(--unknown)", "隐藏 hidden"),
      legendKey("background: white", "无 none"),
    ]),
    beyond,
    undrawnNote(ranking, zones, ["边界文件中没有", "the file of borders lacks them"]),
  ];
}

/**
 * Where a destination's circle is: on its busiest cell, or else amid the rough places of its counties.
 * @param {string} zone
 * @returns {Position | undefined}
 */
function placeOf(zone) {
  const cells = rowsOf(`cells_${levelOf(zone)}`, reportDays(), { zone_id: zone });
  if (cells.length)
    return cellOf(String(cells.reduce((a, b) => (Number(b.tourists) > Number(a.tourists) ? b : a)).grid_id));
  const counties = table("places")?.filter((row) => liesIn(String(row.county_id), zone)) ?? [];
  return counties.length
    ? middleOf(counties.map((row) => ({ lon: Number(row.lon), lat: Number(row.lat) })))
    : undefined;
}

/** @type {Map<string, Position | undefined>} */
const zonePlaces = new Map();

/**
 * Each destination as a circle with the area of its count.
 * @param {View} view
 * @param {Destination[]} ranking largest first
 * @param {Words} unit
 */
function circleMap(view, ranking, unit) {
  const places = ranking.flatMap((destination) => {
    if (!zonePlaces.has(destination.id)) zonePlaces.set(destination.id, placeOf(destination.id));
    const place = zonePlaces.get(destination.id);
    return place ? [{ ...destination, ...place }] : [];
  });
  if (!places.length) return [absent(["没有可画的目的地。", "No destination has a known place."])];
  const frame = frameAround(mainPlaces(view, places), 0.3);
  const most = Math.max(places[0].count.shown, 1);
  const radius = (/** @type {number} */ count) => Math.max(3, LARGEST_RADIUS * Math.sqrt(count / most));
  const circles = places.map((place) => {
    const [x, y, r] = [frame.x(place.lon), frame.y(place.lat), radius(place.count.shown)];
    frame.svg.append(choosable(svg("circle", { cx: x, cy: y, r }), view, place));
    return { ...place, r };
  });
  const beyond = labelPlaces(frame, circles);
  // A sample is as large as a circle in the map, whatever the map's width.
  const sample = (/** @type {number} */ count) => `border-radius: 50%; --side: ${(200 * radius(count)) / MAP_WIDTH}cqw`;
  const samples = [...new Set([most / 5, most].map((count) => Math.max(1, roundStep(count))))];
  const keys = samples.map((count) => legendKey(`${sample(count)}; background: var(--circle)`, String(count)));
  return [
    frame.svg,
    legend(unit, [...keys, legendKey(`${sample(0)}; background: var(--unknown)`, "隐藏 hidden")]),
    beyond,
    undrawnNote(ranking, places, ["其停留点已不在仓库中", "their stay points are not in the warehouse"]),
    OUTLINES.length ? note(["边界文件中没有这些目的地。", "The file of borders has none of these destinations."]) : "",
  ];
}

/** @param {View} view */
function overviewCard(view) {
  const ranking = destinations(rankedMeasure(view), view.days, view.level);
  const unit = measureName(rankedMeasure(view), view.days);
  const map = shadedMap(view, ranking, unit) ?? circleMap(view, ranking, unit);
  return card(
    ["目的地分布", "Where visitors went"],
    tag(METHODS[view.method].name),
    ranking.length ? html("div", { class: "atlas" }, map) : nothingChosen(),
    ranking.length
      ? numbersBehind(
          [LEVELS[view.level], unit],
          ranking.map(({ id, count, rank }) => [rankedLabel(zoneLabel(id), rank), figure(count)]),
        )
      : "",
  );
}

/**
 * One destination's cells, the darker the more tourists stayed there.
 * @param {View} view
 */
function cellMap({ days, zone }) {
  const name = `cells_${levelOf(zone)}`;
  const lost = days.filter((day) => !hasTable(name, day));
  if (lost.length === days.length)
    return [absent(["停留点或游客表已不在仓库中。", "The stay points or the tourists are not in the warehouse."])];
  // A cell that a day lacks may have been hidden.
  const cells = [...groups(rowsOf(name, days, { zone_id: zone }), "grid_id")].map(([id, rows]) => ({
    ...cellOf(String(id)),
    count: { ...total(rows, "tourists"), partial: rows.length < days.length || lacksDays(name, days) },
  }));
  if (!cells.length) return [absent(["没有可显示的网格。", "There is no cell that may be shown."])];
  const outlines = outlinesOf(zone);
  const frame = frameAround(cells, 2 * cells[0].side);
  const { keys, colourOf } = shadesFor(cells.map(({ count }) => count));
  frame.svg.prepend(outlinePath(frame, outlines));
  for (const { lon, lat, side, count } of cells) {
    const [x, y, text, fill] = [frame.x(lon), frame.y(lat), countText(count), colourOf(count)];
    const [width, height] = [frame.x(lon + side) - x, y - frame.y(lat + side)].map((size) => Math.max(size - 1, 5));
    const title = svg("title", {}, `${lon.toFixed(2)}°E ${lat.toFixed(2)}°N: ${text}`);
    frame.svg.append(svg("rect", { x: x - width / 2, y: y - height / 2, width, height, fill }, title));
    if (width > 8 * text.length)
      frame.svg.append(svg("text", { class: SHADES.indexOf(fill) > 2 ? "name light" : "name", x, y: y + 4 }, text));
  }
  const unit = measureName(METHODS.tour.measures[0], days);
  const rows = cells.map(({ lon, lat, count }) => [numeral(lon.toFixed(2)), numeral(lat.toFixed(2)), figure(count)]);
  return [
    frame.svg,
    legend(unit, keys),
    lost.length
      ? note([
          `不含 ${daysText(lost)}：停留点已不在仓库中。`,
          `Without ${daysText(lost)}, whose stay points are not in the warehouse.`,
        ])
      : "",
    numbersBehind([["经度", "Longitude"], ["纬度", "Latitude"], unit], rows),
  ];
}

/** @param {View} view */
function cellCard(view) {
  return card(
    ["游客停留地", "Where tourists stayed"],
    tag(METHODS.tour.name),
    html("div", { class: "atlas" }, cellMap(view)),
    note([
      "每格边长 0.02°，计停留 30 分钟以上的游客；人数过少的网格不画。",
      "Tourists who stayed 30 minutes or more in each cell of 0.02°. Hidden cells are not drawn.",
    ]),
  );
}
