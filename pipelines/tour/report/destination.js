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

const BAND = /^(?:<[\d.]+|\[([\d.]+),([\d.]+)\)|>=([\d.]+))$/;

/**
 * @param {string} indicator
 * @param {string | null} value
 */
function valueLabel(indicator, value) {
  if (value === null) return both(["未知", "Unknown"]);
  if (value === "") return both(["空白", "Blank"]);
  if (indicator === "resi_city") return zoneLabel("city", value);
  if (indicator === "gender" && value === "1") return both(["男", "Male"]);
  if (indicator === "gender" && value === "2") return both(["女", "Female"]);
  return value;
}

/**
 * Where a band begins; NULL comes last.
 * @param {string | null} value
 */
function bandStart(value) {
  const band = BAND.exec(value ?? "");
  return band ? Number(band[1] ?? band[3] ?? -1) : Infinity;
}

/**
 * Bands and levels keep their order; other values are ranked.
 * @param {string} indicator
 * @param {Row[]} rows
 * @param {string} column
 */
function indicatorCard(indicator, rows, column) {
  const isBanded = rows.every(({ value }) => value === null || BAND.test(value));
  const ordered = isBanded ? [...rows].sort((a, b) => bandStart(a.value) - bandStart(b.value)) : rows;
  const list = ordered.map((row) => ({ label: valueLabel(indicator, row.value), count: total([row], column) }));
  const title = INDICATORS.get(indicator) ?? ["指标", indicator];
  return card(title, isBanded || indicator === "conpot" ? bars(list, 12) : rankedBars(list, 10));
}

/** @param {View} view */
function indicatorCards(view) {
  const found = groups(indicatorRows(view) ?? [], "indicator");
  found.delete("total");
  return [...new Set([...INDICATORS.keys(), ...found.keys()])].flatMap((indicator) => {
    const rows = found.get(indicator);
    return rows ? [indicatorCard(String(indicator), rows, METHODS[view.method].count)] : [];
  });
}

/** @param {View} view */
function flowCards({ day, level, zone }) {
  const flows = table("ads_flow_d", day)?.filter((row) => row.level === level);
  if (!flows) return [];
  /** @type {(kind: string, here: string, there: string) => Part[]} */
  const ranked = (kind, here, there) => {
    const list = flows
      .filter((row) => row.kind === kind && row[here] === zone)
      .map((row) => ({
        label: row[there] ? zoneLabel(level, row[there]) : valueLabel("", null),
        count: total([row], "trips"),
      }));
    return rankedBars(list, 10);
  };
  return [
    card(["到访者来自", "Arrivals by home"], ranked("home", "to_zone_id", "from_zone_id")),
    card(["下一站", "Next destination"], ranked("onward", "from_zone_id", "to_zone_id")),
  ];
}

/** @param {View} view */
function hourCard({ day, level, zone }) {
  /** @type {Words} */
  const title = ["分时客流", "Visitors by hour"];
  const rows = table("ads_presence_h", day)?.filter((row) => liesIn(String(row.county_id), level, zone));
  if (!rows) return card(title, notBuilt("trips", day));
  const hours = groups(rows, "hour");
  const axis = hourAxis();
  const counts = axis.labels.map((_, hour) => total(hours.get(String(hour)) ?? [], "visitors"));
  return card(
    title,
    chart(axis, [{ name: ["访客", "Visitors"], type: "bar", counts }]),
    level === "county" ? "" : note(["为所辖各区县访客之和。", "The sum of its counties' visitors."]),
    note(["最后几小时略偏低。", "The last hours read a little low."]),
  );
}

/** @param {View} view */
function overnightCard(view) {
  /** @type {Words} */
  const title = ["一日游与过夜游", "Same-day against overnight"];
  if (!table("ads_visitor_d", view.day)) return card(title, notBuilt("trips", view.day));
  /** @param {string} column */
  const daily = (column) => allDays().map((day) => visitorCount({ ...view, day }, column));
  return card(
    title,
    chart(dayAxis(), [
      { name: ["一日游", "Same-day trips"], type: "bar", counts: daily("same_day_trips") },
      { name: ["过夜游", "Overnight trips"], type: "bar", counts: daily("overnight_trips") },
    ]),
    note(["按出行结束的日期计。", "A trip counts on the day that it ended."]),
  );
}

/** @param {View} view */
function destinationSection(view) {
  if (!view.zone)
    return [
      heading(["目的地", "Destination"], view.day),
      absent(["当天没有目的地。", "There is no destination on this day."]),
    ];
  const name = `${zoneParent(view.level, view.zone)} ${zoneName(view.level, view.zone)}`.trim();
  const mapNote = note([
    "每格边长 0.02°，数字为停留 30 分钟以上的游客数；人数过少的网格不画。",
    "Tourists who stayed 30 minutes or more in each cell of 0.02°. Hidden cells are not drawn.",
  ]);
  return [
    heading([name, `Destination ${view.zone}`], view.day),
    grid("tiles", [dayTile(METHODS.tour.name, { ...view, method: "tour" }, headcount), ...tripTiles(view)]),
    grid("two", [card(["游客停留地", "Where tourists stayed"], cellMap(view), mapNote), dayCard(view)]),
    grid("two", [hourCard(view), overnightCard(view)]),
    grid("three indicators", [...indicatorCards(view), ...flowCards(view)]),
  ];
}

addSection({ id: "destination", title: ["目的地", "Destination"], order: 20, draw: destinationSection });
