// The days of the report: FROM to TO, and a few before them for comparison.

/** The days of the charts, in order. Before FROM they begin with the first that has a table. */
function allDays() {
  const days = (table("days") ?? []).map((row) => String(row.day));
  const isStart = (/** @type {string} */ day) => day >= about("FROM") || hasTables(day);
  return days.slice(days.findIndex(isStart));
}

/** The days that the reader can choose. */
function chosenDays() {
  return allDays().filter((day) => day >= about("FROM"));
}

/** @param {string} day */
function dayBefore(day) {
  return new Date(Date.parse(day) - 86400e3).toISOString().slice(0, 10);
}

/** @param {string} day */
function calendarRow(day) {
  return table("days")?.find((row) => row.day === day) ?? {};
}

/** @param {string} day */
function isHoliday(day) {
  return calendarRow(day).is_holiday === "y";
}

/** @param {string} day */
function weekday(day) {
  const row = calendarRow(day);
  return `${row.weekday_cn?.replace("星期", "周")} ${row.weekday_short_name_en}`;
}

/** @param {string} day */
function dayInFull(day) {
  return `${day} ${weekday(day)}${isHoliday(day) ? " · 节假日 Holiday" : ""}`;
}
