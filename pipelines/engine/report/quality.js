// The section on data quality: each table's state, rows and rejects, and the feeds that are missing.

/** @type {[string, Words][]} the worst first */
const STATES = [
  ["missing", ["未构建", "not built"]],
  ["stale", ["已过期", "stale"]],
  ["retired", ["已归档", "retired"]],
  ["built", ["已构建", "built"]],
];

const LAYERS = ["dwd", "dim", "dwm", "dws", "ads"];

/**
 * The status of the partitions that match, by day. Those of a month or a year are left out.
 * @param {(row: Row) => boolean} matches
 */
function statusByDay(matches) {
  const days = groups((table("status") ?? []).filter(matches), "period");
  return allDays().flatMap((day) => {
    const rows = days.get(day.replaceAll("-", ""));
    return rows ? [{ day, rows }] : [];
  });
}

/**
 * Says on which days these tables no longer follow from their input.
 * @param {RegExp} names
 */
function staleNotices(names) {
  const days = statusByDay((row) => row.state === "stale" && names.test(String(row.table)))
    .map(({ day }) => day)
    .join(", ");
  return days ? [notice([`${days} 的数字已过期，需要重新构建。`, `Stale, and due to be built again: ${days}.`])] : [];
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
  return [
    name,
    html("span", { class: state }, both(words)),
    ...["rows_in", "rows_out", "rejected"].map((column) => (stored.length ? figure(total(stored, column)) : "")),
    html(
      "div",
      {},
      [...remarks, ...causes].map((line) => html("div", {}, line)),
    ),
  ];
}

/** @param {Row[]} partitions */
function isClean(partitions) {
  return partitions.every((row) => row.state === "built" && row.rejected === "0" && !row.remark);
}

/** @param {string} day */
function qualitySection(day) {
  const title = heading(["数据质量", "Data quality"], day);
  /** @param {string} name */
  const ofDay = (name) =>
    groups(
      (table(name) ?? []).filter((row) => day.replaceAll("-", "").startsWith(row.period ?? "")),
      "table",
    );
  const reasons = ofDay("reasons");
  /** @param {string | null} name */
  const layer = (name) => LAYERS.indexOf(String(name).slice(0, 3));
  const rows = [...ofDay("status")]
    .sort(([a, these], [b, those]) => Number(isClean(these)) - Number(isClean(those)) || layer(a) - layer(b))
    .map(([name, partitions]) => account(String(name), partitions, reasons.get(name) ?? []));
  if (!rows.length) return [title, absent(["当天没有任何表。", "No table has this day."])];
  /** @type {Words[]} */
  const headings = [
    ["表", "Table"],
    ["状态", "State"],
    ["读入", "Rows in"],
    ["保留", "Kept"],
    ["拒收", "Rejected"],
    ["原因", "Reasons"],
  ];
  const feeds = feedNotices();
  return [
    title,
    ...staleNotices(/^/),
    ...feeds,
    card(
      ["各表行数", "Rows per table"],
      sheet("accounts", headings.map(both), rows),
      note([
        "“保留”是表中的行数：经过筛选、汇总或展开，它可以多于或少于读入的行数。",
        "Kept is the table's own rows, which filters and groups make fewer, and events more.",
      ]),
      feeds.length ? "" : note(["已交付的日期均未缺少数据源。", "No day that was delivered lacks a feed."]),
      about("SUPPRESS") === "0"
        ? ""
        : note([
            "旅游汇总表的行数不显示，否则可用减法算出隐藏的数字。",
            "The rows of tourism's DWS and ADS tables are withheld: hidden counts would follow from them by subtraction.",
          ]),
    ),
  ];
}

addSection({ id: "quality", title: ["数据质量", "Data quality"], order: 100, draw: ({ day }) => qualitySection(day) });
