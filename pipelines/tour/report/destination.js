// The section on the chosen destination: its days, hours, map, origins and indicators.

/**
 * Those that ship, in the order shown. One that was added since follows, under its own name.
 * @type {Map<string, Words>}
 */
const INDICATORS = new Map([
  ["resi_city", ["客源城市", "Home city"]],
  ["number_attr", ["号码归属地", "City of the number"]],
  ["age", ["年龄", "Age"]],
  ["distance_km", ["出行距离（公里）", "Distance, km"]],
  ["stay_hours", ["停留时长（小时）", "Hours stayed"]],
  ["trmnl_brand", ["手机品牌", "Handset brand"]],
  ["gender", ["性别", "Gender"]],
  ["conpot", ["消费等级", "Spending level"]],
]);

const BAND = /^(?:<([\d.]+)|\[([\d.]+),([\d.]+)\)|>=([\d.]+))$/;

/**
 * @param {string} indicator
 * @param {string[]} band what BAND matched
 */
function bandLabel(indicator, [, below, from, to, least]) {
  if (below) return both([`${below} 以下`, `under ${below}`]);
  if (least) return `${least}+`;
  // An age is a whole number.
  return `${from}–${indicator === "age" ? Number(to) - 1 : to}`;
}

/**
 * @param {string} indicator
 * @param {string | null} value
 */
function valueLabel(indicator, value) {
  if (value === null) return both(["未知", "Unknown"]);
  if (value === "") return both(["空白", "Blank"]);
  if (indicator === "resi_city") return zoneLabel(value);
  if (indicator === "gender" && value === "1") return both(["男", "Male"]);
  if (indicator === "gender" && value === "2") return both(["女", "Female"]);
  const band = BAND.exec(value);
  return band ? bandLabel(indicator, band) : value;
}

/**
 * Where a band begins, or a level of spending lies; NULL comes last.
 * @param {string | null} value
 */
function scalePosition(value) {
  const band = BAND.exec(value ?? "");
  if (band) return Number(band[2] ?? band[4] ?? -1);
  return /^\d+$/.test(value ?? "") ? Number(value) : Number.MAX_VALUE;
}

/**
 * Bands and levels keep their order; other values are ranked.
 * @param {View} view
 * @param {string} indicator
 * @param {Row[]} rows
 * @param {Count} whole
 */
function indicatorCard(view, indicator, rows, whole) {
  const method = METHODS[view.method];
  const column = method.indicators(levelOf(view.zone)).count;
  const isScale = indicator === "conpot" || rows.every(({ value }) => value === null || BAND.test(value));
  const values = [...groups(rows, "value")];
  if (isScale) values.sort(([a], [b]) => scalePosition(a) - scalePosition(b));
  const list = values.map(([value, own]) => ({
    label: valueLabel(indicator, value),
    count: { ...total(own, column), partial: whole.partial },
  }));
  const unit = measureName(rankedMeasure(view), view.days);
  return card(
    INDICATORS.get(indicator) ?? ["指标", indicator],
    tag([`${unit[0]} · ${method.name[0]}`, `${unit[1]} · ${method.name[1]}`]),
    isScale ? bars(unit, list, 12, whole) : rankedBars(unit, list, 10, whole),
  );
}

/** @param {View} view */
function indicatorCards(view) {
  const source = METHODS[view.method].indicators(levelOf(view.zone));
  const found = groups(rowsOf(source.table, view.days, { ...source.wanted, [source.zone]: view.zone }), "indicator");
  const whole = { ...total(found.get("total") ?? [], source.count), partial: lacksDays(source.table, view.days) };
  found.delete("total");
  return [...new Set([...INDICATORS.keys(), ...found.keys()])].flatMap((indicator) => {
    const rows = found.get(indicator);
    return rows ? [indicatorCard(view, String(indicator), rows, whole)] : [];
  });
}

/** @param {View} view */
function destinationSection(view) {
  if (!view.zone) return [absent(["没有目的地。", "There is no destination."])];
  /** @type {(measure: Measure, days: string[]) => Count | undefined} */
  const count = (measure, days) => zoneCount(measure, days, view.zone);
  const methods = Object.values(METHODS);
  const hasVisitors = (/** @type {Method} */ { measures }) =>
    measures.map((measure) => count(measure, view.days)).some((each) => each?.shown || each?.hidden);
  const [name, period, method] = [zoneName(view.zone), periodText(view.days), METHODS[view.method]];
  const nobody = notice([
    `${name} 在 ${period} 没有访客（${method.name[0]}）。`,
    `${name} had no visitors on ${period} (${method.name[1]}).`,
  ]);
  if (!methods.some(hasVisitors)) return [nobody, grid("two", [dayCard(count)])];
  return [
    ...methods.flatMap(({ notices }) => notices?.(view) ?? []),
    hasVisitors(method) ? "" : nobody,
    measureTiles(view.days, count),
    grid("two", [
      ...(METHODS.tour ? [cellCard(view)] : []),
      dayCard(count),
      ...methods.flatMap(({ charts }) => charts?.(view) ?? []),
    ]),
    grid("three", [...indicatorCards(view), ...methods.flatMap(({ lists }) => lists?.(view) ?? [])]),
  ];
}

/**
 * @param {View} view
 * @returns {Words}
 */
function destinationHeading({ zone }) {
  if (!zone) return ["目的地", "Destination"];
  return [`${parentName(zone)} ${zoneName(zone)}`.trim(), `${LEVELS[levelOf(zone)][1]}, code ${adcodeOf(zone)}`];
}
