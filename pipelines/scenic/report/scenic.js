// The section on scenic areas: their ranking, and the days, hours and origins of one.

/** @param {string[]} days */
function rankedAreas(days) {
  const names = new Map(rowsOf("ads_scenic_d", days).map((row) => [row.scenic_id, row.name]));
  return withRanks(
    periodTotals("ads_scenic_d", days, "scenic_id", "visitors").map(({ value, count }) => ({
      id: String(value),
      name: String(names.get(value) ?? value),
      count,
    })),
  );
}

/**
 * The mean over the days that are shown.
 * @param {string[]} days
 * @param {Row} area
 * @returns {Count | undefined}
 */
function meanMinutes(days, area) {
  const all = rowsOf("ads_scenic_d", days, area);
  const rows = all.filter((row) => row.visitors !== null);
  if (rows.length < all.length && !total(rows, "visitors").shown) return { shown: 0, hidden: 1 };
  const minutes = rows.reduce((sum, row) => sum + Number(row.visitors) * Number(row.mean_minutes), 0);
  const partial = lacksDays("ads_scenic_d", days);
  return minutes ? { shown: minutes / total(rows, "visitors").shown, hidden: 0, partial, near: partial } : undefined;
}

/** @param {View} view */
function scenicSection({ days, scenic }) {
  const area = { scenic_id: scenic };
  /** @type {(period: string[], column?: string) => Count | undefined} */
  const visitors = (period, column = "visitors") => periodTotal("ads_scenic_d", period, column, area);
  /** @type {Words} */
  const unit = days.length > 1 ? ["人天数", "Visitor-days"] : ["访客", "Visitors"];
  const name = tag([rankedAreas(reportDays()).find(({ id }) => id === scenic)?.name ?? "", ""]);
  const named = () => name.cloneNode(true);
  const ranking = rankedAreas(days).map((each) => ({
    label: button(each.name, () => choose({ scenic: each.id }), { "aria-current": each.id === scenic && "true" }),
    count: each.count,
    rank: each.rank,
  }));
  const origins = Object.entries(ORIGINS).flatMap(([column, words]) => {
    const count = column !== "all" && visitors(days, column);
    return count ? [{ label: both(words), count }] : [];
  });
  return [
    menuControl("scenic"),
    rowsOf("ads_scenic_d", days, area).length ? "" : nothingChosen(),
    headlines(
      [
        tile(unit, days, visitors, note(["不含路过者、居民和员工。", "Without passers-by, residents and staff."])),
        tile(["平均停留（分钟）", "Mean stay, minutes"], days, (period) => meanMinutes(period, area)),
      ],
      named(),
    ),
    grid("two", [
      card(["景区排行", "Scenic areas"], bars(unit, ranking, 8)),
      card(["访客来源", "Visitors by origin"], named(), bars(unit, origins, origins.length, visitors(days))),
      card(
        ["每日客流", "Visitors by day"],
        named(),
        chart(dayAxis(), [
          { name: ["访客", "Visitors"], type: "bar", counts: chartDays().map((day) => visitors([day])) },
        ]),
      ),
      card(
        ["分时客流", "Visitors by hour"],
        named(),
        hourChart("ads_scenic_h", days, (row) => row.scenic_id === scenic),
        days.length > 1 ? note(["为各日同一时刻之和。", "Each hour is summed over the days."]) : "",
      ),
    ]),
  ];
}

addSection({
  id: "scenic",
  title: ["景区", "Scenic areas"],
  order: 40,
  rounded: true,
  tables: ["ads_scenic_d", "ads_scenic_h"],
  menus: ["scenic"],
  draw: scenicSection,
});

addMenu({
  name: "scenic",
  title: ["景区", "Area"],
  tab: "scenic",
  inline: true,
  options: () => rankedAreas(reportDays()).map(({ id, name }) => [id, name]),
});
