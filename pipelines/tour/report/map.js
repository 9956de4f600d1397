// Maps drawn from the grid cells alone: there are no borders, so nothing is fetched or disputed.

/** @typedef {{lon: number, lat: number}} Position */
/** @typedef {Position & {side: number, tourists: number}} Cell */
/** @typedef {{x(lon: number): number, y(lat: number): number, svg: SVGElement}} Frame */

const MAP_WIDTH = 560;
const MAP_HEIGHT = 360;
const KM_PER_DEGREE = 111.32;

/** @type {Record<string, number>} */
const CELL_SIDES = { 1: 0.001, 2: 0.002, 4: 0.005, 5: 0.01, 6: 0.02, 8: 0.05, 9: 0.1 };

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Record<string, string | number | false>} attributes
 * @param {...(Node | string)} parts
 */
function svg(tag, attributes, ...parts) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, parts);
}

/**
 * A cell, by its centre.
 * @param {Row} row
 * @returns {Cell}
 */
function cellOf(row) {
  const id = String(row.grid_id);
  const side = CELL_SIDES[id.slice(-2, -1)];
  return {
    lon: Number(id.slice(0, -8)) / 1e4 + side / 2,
    lat: Number(id.slice(-8, -2)) / 1e4 + side / 2,
    side,
    tourists: Number(row.tourists),
  };
}

/**
 * The largest of 1, 2, 5, 10 and so on that is within a limit.
 * @param {number} limit
 */
function roundStep(limit) {
  const power = 10 ** Math.floor(Math.log10(limit));
  return power * (limit >= 5 * power ? 5 : limit >= 2 * power ? 2 : 1);
}

/**
 * The middle and the extent of some numbers.
 * @param {number[]} values
 */
function extent(values) {
  const least = values.reduce((a, b) => Math.min(a, b));
  const most = values.reduce((a, b) => Math.max(a, b));
  return [(least + most) / 2, most - least];
}

/**
 * An empty map that holds the positions, with its graticule and scale.
 * @param {Position[]} positions
 * @param {number} margin degrees to add to their extent
 * @returns {Frame}
 */
function frameAround(positions, margin) {
  const [midLon, wide] = extent(positions.map(({ lon }) => lon));
  const [midLat, high] = extent(positions.map(({ lat }) => lat));
  const squeeze = Math.cos((midLat * Math.PI) / 180);
  const perDegree = Math.min((MAP_WIDTH - 130) / ((wide + margin) * squeeze), (MAP_HEIGHT - 70) / (high + margin));
  /** @type {Frame} */
  const frame = {
    x: (lon) => MAP_WIDTH / 2 + (lon - midLon) * squeeze * perDegree,
    y: (lat) => MAP_HEIGHT / 2 - (lat - midLat) * perDegree,
    svg: svg("svg", { class: "map", viewBox: `0 0 ${MAP_WIDTH} ${MAP_HEIGHT}`, role: "img", "aria-label": "地图 Map" }),
  };
  const step = roundStep(150 / perDegree);
  for (let i = -12; i <= 12; i++) {
    const [lon, lat] = [midLon, midLat].map((middle) => Number(((Math.round(middle / step) + i) * step).toFixed(3)));
    const [x, y] = [frame.x(lon), frame.y(lat)];
    if (x > 45 && x < MAP_WIDTH - 50)
      frame.svg.append(svg("line", { x1: x, x2: x, y2: MAP_HEIGHT }), svg("text", { x: x + 3, y: 13 }, `${lon}°E`));
    if (y > 30 && y < MAP_HEIGHT - 5)
      frame.svg.append(svg("line", { x2: MAP_WIDTH, y1: y, y2: y }), svg("text", { x: 3, y: y - 3 }, `${lat}°N`));
  }
  const km = roundStep((100 / perDegree) * KM_PER_DEGREE);
  frame.svg.append(
    svg("path", { d: `M${MAP_WIDTH - 12} ${MAP_HEIGHT - 16}v4h${(-km / KM_PER_DEGREE) * perDegree}v-4` }),
    svg("text", { x: MAP_WIDTH - 15, y: MAP_HEIGHT - 18, "text-anchor": "end" }, `${km} km`),
  );
  return frame;
}

/**
 * Why there is no map.
 * @param {Row[] | undefined} rows
 */
function noCells(rows) {
  return rows
    ? absent(["没有可显示的网格。", "There is no cell that may be shown."])
    : absent(["当天的停留点或游客表不存在。", "The day's stay points or tourists are not in the warehouse."]);
}

/**
 * Names the largest first, each on whichever side of its circle is still free.
 * @param {Frame} frame
 * @param {{x: number, y: number, r: number, name: string}[]} circles
 */
function nameCircles(frame, circles) {
  /** @type {{left: number, right: number, y: number}[]} */
  const taken = [];
  for (const { x, y, r, name } of circles.slice(0, 24)) {
    const width = 14 * name.length;
    const free = [x + r + 2, x - r - 2 - width].find((left) =>
      taken.every((box) => left > box.right || left + width < box.left || Math.abs(y - box.y) > 14),
    );
    if (free === undefined) continue;
    taken.push({ left: Math.min(free, x - r), right: Math.max(free + width, x + r), y });
    frame.svg.append(
      svg(
        "text",
        { class: "name", y: y + 4, x: free > x ? free : free + width, "text-anchor": free < x && "end" },
        name,
      ),
    );
  }
}

/**
 * Every destination, as a circle on its busiest cell with the area of its count.
 * @param {View} view
 * @param {Destination[]} ranking largest first
 */
function overviewMap({ day, level, zone }, ranking) {
  const rows = table(`cells_${level}`, day);
  const cellsOf = groups(rows ?? [], "zone_id");
  const places = ranking.flatMap(({ id, count }) => {
    const cells = cellsOf.get(id)?.map(cellOf);
    return cells && count.shown ? [{ id, count, ...cells.reduce((a, b) => (b.tourists > a.tourists ? b : a)) }] : [];
  });
  if (!places.length) return noCells(rows);
  const frame = frameAround(places, 0.3);
  const circles = places.map(({ id, count, lon, lat }) => {
    const [x, y, r] = [frame.x(lon), frame.y(lat), Math.max(2, 20 * Math.sqrt(count.shown / places[0].count.shown))];
    const name = zoneName(level, id);
    const choice = { "data-level": level, "data-zone": id, "aria-current": id === zone && "true" };
    frame.svg.append(svg("circle", { cx: x, cy: y, r, ...choice }, svg("title", {}, `${name} ${countText(count)}`)));
    return { x, y, r, name };
  });
  nameCircles(frame, circles);
  return frame.svg;
}

/**
 * One destination's cells, the darker the more tourists stayed there.
 * @param {View} view
 */
function cellMap({ day, level, zone }) {
  const rows = table(`cells_${level}`, day);
  const cells = (rows ?? []).filter((row) => row.zone_id === zone).map(cellOf);
  if (!cells.length) return noCells(rows);
  const frame = frameAround(cells, 2 * cells[0].side);
  const most = cells.reduce((largest, { tourists }) => Math.max(largest, tourists), 1);
  for (const { lon, lat, side, tourists } of cells) {
    const [x, y] = [frame.x(lon), frame.y(lat)];
    const [width, height] = [frame.x(lon + side) - x, y - frame.y(lat + side)].map((size) => Math.max(size - 1, 5));
    const depth = 0.15 + (0.85 * tourists) / most;
    const title = svg("title", {}, `${lon.toFixed(2)}°E ${lat.toFixed(2)}°N: ${tourists}`);
    frame.svg.append(svg("rect", { x: x - width / 2, y: y - height / 2, width, height, "fill-opacity": depth }, title));
    if (width > 8 * String(tourists).length)
      frame.svg.append(
        svg(
          "text",
          { class: depth > 0.7 ? "on-dark" : "on-light", x, y: y + 4, "text-anchor": "middle" },
          String(tourists),
        ),
      );
  }
  return frame.svg;
}
