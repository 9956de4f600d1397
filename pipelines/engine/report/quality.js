// The section on data quality: each table's state, rows and rejects, and the feeds that are missing.

/** @type {[string, Words][]} the worst first */
const STATES = [
  ["missing", ["未构建", "not built"]],
  ["stale", ["已过期", "stale"]],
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
  return chartDays().flatMap((day) => {
    const rows = days.get(day.replaceAll("-", ""));
    return rows ? [{ day, rows }] : [];
  });
}

/** @param {Row} row */
function missingFeeds(row) {
  return [...(row.remark ?? "").matchAll(/missing feed (\w+)/g)].map((match) => match[1]);
}

function feedNotices() {
  return statusByDay((row) => missingFeeds(row).length > 0).map(({ day, rows }) => {
    const feeds = [...new Set(rows.flatMap(missingFeeds))].join(", ");
    return notice([`${day} 缺少数据源：${feeds}`, "Missing feeds"]);
  });
}

/**
 * A table's line, summed over its partitions: a day has one, or one for each hour.
 * @param {string} name
 * @param {Row[]} partitions
 * @param {Row[]} reasons
 */
function account(name, partitions, reasons) {
  const [state, words] = STATES.find(([each]) => partitions.some((row) => row.state === each)) ?? STATES[0];
  const stored = partitions.filter((row) => row.rejected !== null);
  const remarks = [...new Set(partitions.map((row) => row.remark ?? ""))].filter(Boolean);
  const causes = [...groups(reasons, "reason")].map(([reason, rows]) => `${reason} (${total(rows, "rows").shown})`);
  const sign = stored.some((row) => row.rounded) ? "≈\u00a0" : "";
  const rows = ["rows_in", "rows_out"].map((column) => total(stored, column));
  return [
    name,
    html("span", { class: state }, both(words)),
    ...rows.map((count) => (stored.length ? html("span", {}, isHidden(count) ? "" : sign, figure(count)) : "")),
    stored.length ? figure(total(stored, "rejected")) : "",
    total(stored, "rejected").shown ? share(total(stored, "rejected"), total(stored, "rows_in")) : "",
    [...remarks, ...causes].join("\n"),
  ];
}

/**
 * Marks by which tables are ordered, the weightiest first. The larger a mark, the worse.
 * @param {Row[]} partitions
 */
function troubleMarks(partitions) {
  const { shown: rejected } = total(partitions, "rejected");
  return [
    Number(partitions.some((row) => row.state === "missing")),
    Number(partitions.some((row) => row.state === "stale")),
    rejected / Math.max(total(partitions, "rows_in").shown, rejected, 1),
    Number(partitions.some((row) => row.remark)),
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
  if (!rows.length) return [absent(["所选日期没有任何表。", "No table has these days."])];
  /** @type {Words[]} */
  const headings = [
    ["表", "Table"],
    ["状态", "State"],
    ["读入", "Rows in"],
    ["保留", "Kept"],
    ["拒收", "Rejected"],
    ["拒收率", "Share"],
    ["原因", "Reasons"],
  ];
  const feeds = feedNotices();
  const troubled = tables.filter(([, partitions]) => troubleMarks(partitions).some((mark) => mark > 0)).length;
  const sound = rows.splice(Math.max(troubled, TABLES_SHOWN));
  return [
    ...doubtNotices([...groups(table("standing") ?? [], "table").keys()].map(String)),
    ...feeds,
    card(
      ["各表行数", "Rows per table"],
      sheet("accounts", headings.map(both), rows),
      sound.length
        ? folded(
            `其余 ${sound.length} 张表没有问题 · ${sound.length} more, all sound`,
            sheet("accounts", headings.map(both), sound),
          )
        : "",
      note([
        "问题最大的表在前：未构建、已过期，然后按拒收率。",
        "The worst tables come first: those not built, the stale, and then by the share of rejected rows.",
      ]),
      note([
        "“保留”是表中的行数：经过筛选、汇总或展开，它可以多于或少于读入的行数。",
        "Kept is the table's own rows, which filters and groups make fewer, and events more.",
      ]),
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
