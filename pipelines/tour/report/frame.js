// What all maps have: a projection, a graticule, a scale, names and a legend. Nothing is fetched.

/** @typedef {{lon: number, lat: number}} Position */
/** @typedef {{x(lon: number): number, y(lat: number): number, svg: SVGElement}} Frame */

const MAP_WIDTH = 560;
const MAP_HEIGHT = 360;
const NAME_SIZE = 16;
const ALWAYS_NAMED = 10;
const KM_PER_DEGREE = 111.32;
const SHADES = ["#fde8cd", "#f9c185", "#ee9348", "#cf6019", "#8f3808"];

/**
 * @param {keyof SVGElementTagNameMap} name
 * @param {Record<string, string | number | false>} attributes
 * @param {...(Node | string)} parts
 */
function svg(name, attributes, ...parts) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, parts);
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

/** @typedef {{x: number, y: number, width: number, height: number}} Box by its centre */

/**
 * @param {Box} a
 * @param {Box} b
 */
function overlap(a, b) {
  return 2 * Math.abs(a.x - b.x) < a.width + b.width && 2 * Math.abs(a.y - b.y) < a.height + b.height;
}

/** @param {Box} box */
function isOnMap({ x, y, width, height }) {
  return (
    2 * Math.abs(x - MAP_WIDTH / 2) + width <= MAP_WIDTH && 2 * Math.abs(y - MAP_HEIGHT / 2) + height <= MAP_HEIGHT
  );
}

/**
 * Labels the places with their rank and name, in that order. Each of the first gets the nearest free
 * spot, and a line to it. The others are labelled only where there is room beside them.
 * @param {Frame} frame
 * @param {{x: number, y: number, r: number, id: string, rank?: number}[]} places
 */
function namePlaces(frame, places) {
  /** @type {Box[]} */
  const taken = places.slice(0, ALWAYS_NAMED).map(({ x, y, r }) => ({ x, y, width: 2 * r + 4, height: 2 * r + 4 }));
  for (const [i, { x, y, r, id, rank }] of places.slice(0, 2 * ALWAYS_NAMED).entries()) {
    const [width, height] = [NAME_SIZE * (zoneName(id).length + 1 + String(rank ?? "").length / 3), NAME_SIZE];
    const spots = (i < ALWAYS_NAMED ? [3, 15, 30, 50, 75, 110, 150] : [3]).flatMap((gap) =>
      [0, 4, 2, 6, 1, 3, 5, 7].map((eighth) => {
        const [across, down] = [Math.cos, Math.sin].map((wave) => Math.round(wave((eighth * Math.PI) / 4)));
        const [x2, y2] = [x + across * (r + gap), y + down * (r + gap)];
        return { x: x2 + (across * width) / 2, y: y2 + (down * height) / 2, width, height, x2, y2 };
      }),
    );
    const free = spots.find((box) => isOnMap(box) && !taken.some((other) => overlap(box, other)));
    const isCovered = i >= ALWAYS_NAMED && taken.some((other) => overlap({ x, y, width: 4, height: 4 }, other));
    if (!free || isCovered) continue;
    taken.push(free);
    frame.svg.append(
      svg("path", { class: "leader", d: `M${free.x2} ${free.y2}L${x} ${y}m-1 0a1 1 0 1 1 0 .1` }),
      svg("text", { class: "name", x: free.x, y: free.y + 5 }, `${rank ?? ""} ${zoneName(id)}`),
    );
  }
}

/**
 * Shades for counts up to the largest, in round steps, and their legend.
 * @param {Count[]} counts
 */
function shadesFor(counts) {
  const most = counts.reduce((largest, { shown }) => Math.max(largest, shown), 1);
  const unit = Math.max(1, roundStep(most / SHADES.length / 2));
  const step = Math.ceil(most / SHADES.length / unit) * unit;
  const keys = SHADES.slice(0, Math.ceil(most / step)).map((colour, i) =>
    legendKey(`background: ${colour}`, step > 1 ? `${i * step + 1}–${(i + 1) * step}` : String(i + 1)),
  );
  return { keys, colourOf: (/** @type {Count} */ { shown }) => SHADES[Math.ceil(shown / step) - 1] };
}

/**
 * @param {string} style of its sample
 * @param {string} text
 */
function legendKey(style, text) {
  return html("span", {}, html("i", { style }), text);
}

/**
 * @param {Words} unit
 * @param {Part[]} keys
 */
function legend(unit, keys) {
  return html("p", { class: "legend" }, both(unit), keys);
}
