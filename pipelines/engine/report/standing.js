// How far the figures of each day can be trusted, as the engine said when the page was made.

/** @type {Record<string, Words>} */
const GRADES = {
  "out of date": ["已过期，需要重新构建", "Out of date, and due to be built again"],
  incomplete: ["数据不完整，不按全天合计或比较", "Incomplete, and not summed or compared as a whole day"],
  provisional: ["初步数据，可能修订", "Provisional, and may be revised"],
};

/** @type {Record<string, string>} for a table of the page that is not the warehouse's, the one whose standing it has */
const STANDS_AS = {};

/** The partitions that are not final, by table and day. An hour that is not built leaves its day incomplete. */
const DOUBTS = groups(
  (table("standing") ?? []).map((row) => ({
    ...row,
    id: `${row.table}/${row.key?.slice(0, 10)}`,
    ...(row.standing === "not built" && { standing: "incomplete", reason: `${row.key}: ${row.reason}` }),
  })),
  "id",
);

/**
 * @param {string} name
 * @param {string} day
 */
function doubtsOf(name, day) {
  return DOUBTS.get(`${STANDS_AS[name] ?? name}/${day}`) ?? [];
}

/**
 * @param {string} name
 * @param {string} day
 */
function isIncomplete(name, day) {
  return doubtsOf(name, day).some((row) => row.standing === "incomplete");
}

/**
 * Whether the page has all of that day: it is built, complete, and not today so far.
 * @param {string} name
 * @param {string} day
 */
function isWholeDay(name, day) {
  return hasTable(name, day) && !isIncomplete(name, day) && !doubtsOf(name, day).some((row) => row.as_of);
}

/**
 * The days that a sum is made of. An incomplete one is left out, unless there is no other.
 * @param {string} name
 * @param {string[]} days
 */
function countedDays(name, days) {
  const complete = days.filter((day) => hasTable(name, day) && !isIncomplete(name, day));
  return complete.length ? complete : days;
}

/**
 * A notice that the downloads of its section repeat.
 * @param {Words} words
 */
function doubtNotice(words) {
  return html("p", { class: "notice doubt" }, both(words));
}

/**
 * Why a partition is in doubt, in both languages.
 * @param {Row} doubt
 * @returns {Words[]}
 */
function causesOf({ standing, reason, as_of }) {
  const reasons = standing === "provisional" ? [] : (reason?.split("; ") ?? []);
  /** @type {Words[]} */
  const soFar = as_of ? [[`截至 ${as_of}`, `as of ${as_of}`]] : [];
  return [...soFar, ...reasons.map((each) => reasonWords(each, "其他原因"))];
}

/**
 * A notice for each grade that these tables have on the days of the page. Days of the same causes are named together.
 * @param {string[]} names
 */
function doubtNotices(names) {
  return Object.entries(GRADES).flatMap(([grade, words]) => {
    const doubts = carriedDays().flatMap((day) => {
      const graded = names.flatMap((name) => doubtsOf(name, day)).filter(({ standing }) => standing === grade);
      const causes = graded.flatMap(causesOf);
      const [chinese, english] = ["；", "; "].map((semicolon, language) =>
        [...new Set(causes.map((cause) => cause[language]))].join(semicolon),
      );
      return graded.length ? [{ day, chinese: chinese && `（${chinese}）`, english: english && ` (${english})` }] : [];
    });
    const [chinese, english] = ["chinese", "english"].map((language) =>
      [...groups(doubts, language)].map(([causes, rows]) => daysText(rows.map(({ day }) => String(day))) + causes),
    );
    return doubts.length
      ? [doubtNotice([`${words[0]}：${chinese.join("，")}。`, `${words[1]}: ${english.join(", ")}.`])]
      : [];
  });
}
