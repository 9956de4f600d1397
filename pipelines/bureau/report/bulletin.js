// The section with the bulletin's figures: those of the chosen destination by origin, and those of every place.

const PLACES_SHOWN = 12;

/** @type {Record<string, Words>} by column */
const BULLETIN_FIGURES = {
  visitors: ["游客人数", "Visitors"],
  arrivals: ["到访人次", "Arrivals"],
  visitor_days: ["人天数", "Visitor-days"],
  nights: ["过夜人次", "Nights"],
  same_day_trips: ["一日游", "Same-day trips"],
  overnight_trips: ["过夜游", "Overnight trips"],
  mean_hours: ["平均停留小时", "Mean hours"],
  overnight_share: ["过夜游占比（%）", "Overnight share, %"],
};

/** @type {Record<string, Words>} the groups of columns, by what their names begin with */
const BULLETIN_GROUPS = {
  "": ["观测值", "Counted"],
  estimated_: ["推算值", "Estimated"],
  against_: ["对比期", "Period compared"],
  change_: ["增幅（%，除游客人数外按日均）", "Change, % (per day, except visitors)"],
};

/**
 * A province has no other cities: all its own people have the origin province.
 * @param {string} origin
 * @param {string} level
 * @returns {Words}
 */
function originName(origin, level) {
  return origin === "province" && level === "province" ? ["省内", "Same province"] : ORIGINS[origin];
}

/**
 * The columns of a group that the page has for those days. People and means cannot be summed over days.
 * @param {string[]} days
 * @param {string} group
 */
function bulletinColumns(days, group) {
  const keys = keysOf("bulletin", days);
  const [sample] = rowsOf("bulletin", days);
  return Object.keys(BULLETIN_FIGURES).filter(
    (name) =>
      group + name in sample && (keys.length === 1 || !["visitors", "mean_hours", "overnight_share"].includes(name)),
  );
}

/**
 * @param {Row[]} rows of one place and origin: one, or one for each day
 * @param {string} column
 * @param {boolean} partial whether days are lacking
 */
function bulletinCell(rows, column, partial) {
  const [row] = rows;
  if (row[column] === null && !hides(row, column)) return numeral("", "–");
  const digits = row[column]?.split(".")[1]?.length;
  return figure({ ...total(rows, column), digits, partial: partial && column in BULLETIN_FIGURES && !digits });
}

/**
 * A table of one group of columns.
 * @param {string[]} days
 * @param {string} group
 * @param {Words} heading of the labels
 * @param {[label: Part, rows: Row[]][]} lines
 */
function bulletinSheet(days, group, heading, lines) {
  const columns = bulletinColumns(days, group);
  const partial = lacksDays("bulletin", days);
  return sheet(
    "",
    [heading, ...columns.map((name) => BULLETIN_FIGURES[name])].map(both),
    lines.map(([label, rows]) => [label, ...columns.map((name) => bulletinCell(rows, group + name, partial))]),
  );
}

/**
 * @param {string[]} days
 * @param {string} group
 */
function groupTag(days, group) {
  const compared = daysText(rowsOf("compared_days", days).map(({ day }) => String(day)));
  const [chinese, english] = BULLETIN_GROUPS[group];
  const detail = /^(against|change)_/.test(group) ? ` · ${compared}` : "";
  return tag([`${chinese} · ${BY_TRIPS[0]}`, `${english} · ${BY_TRIPS[1]}${detail}`]);
}

/**
 * @param {View} view
 * @param {string} group
 */
function originCard({ days, zone }, group) {
  const origins = groups(rowsOf("bulletin", days, { level: levelOf(zone), zone_id: zone }), "origin");
  /** @type {[Part, Row[]][]} */
  const lines = Object.keys(ORIGINS)
    .filter((origin) => origins.has(origin))
    .map((origin) => [both(originName(origin, levelOf(zone))), origins.get(origin) ?? []]);
  return card(
    [`${zoneName(zone)}分客源`, "By origin"],
    groupTag(days, group),
    lines.length
      ? bulletinSheet(days, group, ["客源", "Origin"], lines)
      : absent(["没有访客。", "There were no visitors."]),
  );
}

/**
 * @param {View} view
 * @param {string} group
 */
function placesCard({ days, level, origin }, group) {
  const places = [...groups(rowsOf("bulletin", days, { level, origin }), "zone_id")];
  places.sort(([, these], [, those]) => total(those, "visitor_days").shown - total(these, "visitor_days").shown);
  /** @type {[Part, Row[]][]} */
  const lines = places.map(([id, rows]) => [zoneLabel(String(id)), rows]);
  const rest = lines.splice(PLACES_SHOWN);
  const [chinese, english] = originName(origin, level);
  return card(
    [`各${LEVELS[level][0]}（${chinese}）`, `Every ${level}, origin: ${english}`],
    groupTag(days, group),
    bulletinSheet(days, group, LEVELS[level], lines),
    rest.length
      ? folded(`其余 ${rest.length} 项 · ${rest.length} more`, bulletinSheet(days, group, LEVELS[level], rest))
      : "",
  );
}

/** @param {View} view */
function bulletinSection(view) {
  const { days, zone } = view;
  if (!rowsOf("bulletin", days).length) return [absent(["没有访客。", "There were no visitors."])];
  const offered = Object.keys(BULLETIN_GROUPS).filter((group) => bulletinColumns(days, group).length);
  const isSummed = keysOf("bulletin", days).length > 1;
  const doubts = table("bulletin_doubts", keysOf("bulletin", days)[0]) ?? [];
  const [chinese, english] = ["chinese", "english"].map((language) => doubts.map((doubt) => doubt[language]));
  return [
    ...overcountNotices(),
    doubts.length ? doubtNotice([`${chinese.join("；")}。`, `${english.join("; ")}.`]) : "",
    isSummed
      ? notice([
          "游客人数和平均停留时间不能按日相加，只对单日和日期菜单中的时段给出。",
          "Visitors and mean hours cannot be summed over days. They are given for one day, and for the periods in the menu Day.",
        ])
      : "",
    ...offered.map((group) => (zone ? originCard(view, group) : "")),
    menuControl("origin"),
    ...offered.map((group) => placesCard(view, group)),
    note([
      "游客人数是不同的人，一人多次到访只计一次；人天数是每日人数之和。",
      "Visitors are different people, however often they came. Visitor-days are the sum of each day's visitors.",
    ]),
    note([
      "“–”表示无法得出：没有结束的出行、对比期为零，或去重所需的明细已删除。",
      "A dash has no figure: no trip ended, the period compared had none, or the detail that tells people apart was pruned.",
    ]),
  ];
}

STANDS_AS.bulletin = "ads_visitor_d";

addSection({
  id: "bulletin",
  title: ["简报", "Bulletin"],
  order: 30,
  rounded: true,
  tables: ["ads_visitor_d"],
  menus: ["level", "zone", "origin"],
  draw: bulletinSection,
});

addMenu({
  name: "origin",
  title: ["客源", "Origin"],
  tab: "bulletin",
  inline: true,
  options: ({ level }) => Object.keys(ORIGINS).map((origin) => [origin, originName(origin, level).join(" ")]),
});
