// The section on data quality: each table's state, rows and rejects, and the feeds that are missing.

/** @type {[string, Words][]} the worst first */
const STATES = [
  ["missing", ["未构建", "not built"]],
  ["stale", ["已过期", "stale"]],
  ["deleted", ["已删除", "deleted"]],
  ["retired", ["已归档", "retired"]],
  ["built", ["已构建", "built"]],
];

const LAYERS = ["dwd", "dim", "dwm", "dws", "ads"];
const TABLES_SHOWN = 8;

/**
 * The status of the partitions that match, by day. Those of a month or a year are left out.
 * @param {(row: Row) => boolean} matches
 */
function statusByDay(matches) {
  const days = groups((table("status") ?? []).filter(matches), "period");
  return carriedDays().flatMap((day) => {
    const rows = days.get(day.replaceAll("-", ""));
    return rows ? [{ day, rows }] : [];
  });
}

/**
 * What was pruned is missing too, but is no failure.
 * @param {Row} row
 */
function stateOf({ state, failed, remark }) {
  return failed !== "y" && remark?.startsWith("it was deleted") ? "deleted" : state;
}

/**
 * Those that are stored, or have the counts of a build that failed.
 * @param {Row[]} partitions
 */
function withCounts(partitions) {
  return partitions.filter((row) => row.rejected !== null);
}

/**
 * Those of the partition's own day. A remark about another day begins with that day's table.
 * @param {Row} row
 */
function missingFeeds(row) {
  return [...(row.remark ?? "").matchAll(/(?:^|; )missing feed (\w+)/g)].map((match) => match[1]);
}

/**
 * A partition's remarks. It is no trouble that it is provisional or pruned: a notice or its state says so once.
 * @param {Row} row
 */
function troubleRemarks({ remark }) {
  const harmless = /may revise it$|^it was deleted$|is gone$|has no raw data left$/;
  return remark?.split("; ").filter((part) => part && !harmless.test(part)) ?? [];
}

function feedNotices() {
  return statusByDay((row) => missingFeeds(row).length > 0).map(({ day, rows }) => {
    const feeds = [...new Set(rows.flatMap(missingFeeds))].join(", ");
    return notice([`${day} 缺少数据源：${feeds}。`, `Missing feeds on ${day}: ${feeds}.`]);
  });
}

/**
 * The reasons of a build that failed. It left no manifest, so only its status has them.
 * @param {Row} partition
 * @returns {Row[]}
 */
function failureReasons({ failed, reasons }) {
  const found = failed === "y" ? [...(reasons ?? "").matchAll(/(.+?) \((\d+)\)(?:; |$)/g)] : [];
  return found.map(([, reason, rows]) => ({ reason, rows }));
}

/**
 * A table's line, summed over its partitions: a day has one, or one for each hour.
 * @param {string} name
 * @param {Row[]} partitions
 * @param {Row[]} reasons
 */
function account(name, partitions, reasons) {
  const [state, words] = STATES.find(([each]) => partitions.some((row) => stateOf(row) === each)) ?? STATES[0];
  const stored = withCounts(partitions);
  const remarks = [...new Set(partitions.flatMap(troubleRemarks))];
  const causes = [...groups([...reasons, ...partitions.flatMap(failureReasons)], "reason")]
    .map(([reason, rows]) => ({ reason, count: total(rows, "rows") }))
    .sort((a, b) => b.count.shown - a.count.shown)
    .map(({ reason, count }) => reasonWords(`${reason} (${count.shown})`, "不符合规则"));
  const explained = [...causes, ...remarks.map((remark) => reasonWords(remark, "备注"))];
  const near = stored.some((row) => row.rounded);
  const published = stored.filter((row) => row.failed !== "y");
  const partial = stored.length < partitions.length;
  const rowsIn = { ...total(stored, "rows_in"), near, partial };
  const kept = { ...total(published, "rows_out"), near: near && published.length > 0, partial };
  const rejected = { ...total(stored, "rejected"), partial };
  return [
    name,
    html(
      "span",
      { class: state },
      both(state === "deleted" && stored.length ? ["部分已删除", "partly deleted"] : words),
    ),
    ...[rowsIn, kept, rejected].map((count) => (stored.length ? figure(count) : "")),
    rejected.shown ? share({ ...rejected, partial: false }, { ...rowsIn, partial: false }) : "",
    explained.length
      ? html(
          "div",
          {},
          explained.map((each) => html("p", {}, both(each), " ")),
        )
      : "",
  ];
}

/**
 * Marks by which tables are ordered, the weightiest first. The larger a mark, the worse.
 * @param {Row[]} partitions
 */
function troubleMarks(partitions) {
  return [
    total(withCounts(partitions), "rejected").shown,
    Number(partitions.some((row) => stateOf(row) === "missing")),
    Number(partitions.some((row) => row.state === "stale")),
    Number(partitions.some((row) => troubleRemarks(row).length)),
    -LAYERS.indexOf(String(partitions[0].table).slice(0, 3)),
  ];
}

/**
 * @param {Row[]} these
 * @param {Row[]} those
 */
function worstFirst(these, those) {
  const [ours, theirs] = [these, those].map(troubleMarks);
  return theirs.map((mark, i) => mark - ours[i]).find(Boolean) ?? 0;
}

/** The rejects of each day, with a way to the worst. */
function rejectsCard() {
  const counts = new Map(
    statusByDay((row) => row.rejected !== null || stateOf(row) === "deleted").map(({ day, rows }) => {
      const stored = withCounts(rows);
      return [day, { ...total(stored, "rejected"), partial: stored.length < rows.length }];
    }),
  );
  const [worst] = withRanks(reportDays().map((day) => ({ day, count: counts.get(day) ?? { shown: 0, hidden: 0 } })));
  if (!worst.count.shown) return "";
  const link = button(`${worst.day} (${countText(worst.count)})`, () => choose({ day: worst.day, until: "" }));
  return card(
    ["每日拒收行数", "Rejects by day"],
    html("p", { class: "finding" }, both(["本报告中拒收最多的一天", "Worst day of the report"]), " ", link),
    chart(dayAxis(), [{ name: ["拒收", "Rejected"], type: "bar", counts: chartDays().map((day) => counts.get(day)) }]),
  );
}

/** @param {View} view */
function qualitySection({ days }) {
  const periods = days.map((day) => day.replaceAll("-", ""));
  /** @param {string} name */
  const byTable = (name) =>
    groups(
      (table(name) ?? []).filter((row) => periods.some((day) => day.startsWith(row.period ?? ""))),
      "table",
    );
  const reasons = byTable("reasons");
  const tables = [...byTable("status")].sort(([, these], [, those]) => worstFirst(these, those));
  const rows = tables.map(([name, partitions]) => account(String(name), partitions, reasons.get(name) ?? []));
  if (!rows.length) return [nothingChosen(), rejectsCard()];
  /** @type {Words[]} */
  const headings = [
    ["表", "Table"],
    ["状态", "State"],
    ["读入", "Rows in"],
    ["保留", "Kept"],
    ["拒收", "Rejected"],
    ["拒收率", "Share (%)"],
    ["原因", "Reasons"],
  ];
  const feeds = feedNotices();
  const marks = tables.map(([, partitions]) => troubleMarks(partitions));
  const rest = rows.splice(Math.max(marks.filter(([rejects]) => rejects).length, TABLES_SHOWN));
  const troubled = marks.slice(rows.length).filter((each) => each.some((mark) => mark > 0)).length;
  const [chinese, english] = troubled
    ? [`中 ${troubled} 张有问题`, `${troubled} in trouble`]
    : ["没有问题", "all sound"];
  return [
    ...doubtNotices([...groups(table("standing") ?? [], "table").keys()].map(String)),
    ...feeds,
    rejectsCard(),
    card(
      ["各表行数", "Rows per table"],
      sheet("accounts", headings.map(both), rows),
      rest.length
        ? folded(
            `其余 ${rest.length} 张表${chinese} · ${rest.length} more, ${english}`,
            sheet("accounts", headings.map(both), rest),
          )
        : "",
      note([
        "拒收最多的表在前，然后是未构建和已过期的表。",
        "The most rejects come first, then the tables that are not built or stale.",
      ]),
      note([
        "“保留”是表中的行数：经过筛选、汇总或展开，它可以多于或少于读入的行数。",
        "Kept is the table's own rows, which filters and groups make fewer, and events more.",
      ]),
      tables.some(([, partitions]) => partitions.some((row) => stateOf(row) === "deleted"))
        ? note(["已删除分区的行数和拒收行数不再计入。", "The rows and rejects of deleted partitions no longer count."])
        : "",
      feeds.length ? "" : note(["已交付的日期均未缺少数据源。", "No day that was delivered lacks a feed."]),
      about("SUPPRESS") === "0"
        ? ""
        : note([
            "涉及个人的表，其行数取整（≈）或不显示，否则可用减法算出隐藏的数字。",
            "The row counts of tables about people are rounded (≈) or not shown: hidden counts would follow from them by subtraction.",
          ]),
    ),
  ];
}

addSection({ id: "quality", title: ["数据质量", "Data quality"], order: 100, draw: qualitySection });
