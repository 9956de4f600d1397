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
 * A notice for each doubt that these tables have on the days of the page.
 * @param {string[]} names
 */
function doubtNotices(names) {
  const doubts = carriedDays().flatMap((day) =>
    names
      .flatMap((name) => doubtsOf(name, day))
      .map(({ standing, reason, as_of }) => {
        const details = [as_of && `截至 as of ${as_of}`, standing !== "provisional" && reason].filter(Boolean);
        return { day, standing, text: details.length ? ` (${details.join("; ")})` : "" };
      }),
  );
  return Object.entries(GRADES).flatMap(([grade, [chinese, english]]) => {
    const graded = doubts.filter(({ standing }) => standing === grade);
    return [...groups(graded, "text")].map(([text, rows]) => {
      const days = daysText([...groups(rows, "day").keys()].map(String));
      return doubtNotice([`${days}：${chinese}。`, `${english}: ${days}${text}.`]);
    });
  });
}
