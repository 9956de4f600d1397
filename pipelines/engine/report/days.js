// The days of the report: FROM to TO, and a few before them for comparison.

const WEEKDAYS = ["周日 Sun", "周一 Mon", "周二 Tue", "周三 Wed", "周四 Thu", "周五 Fri", "周六 Sat"];

/**
 * @param {string} day
 * @param {number} count
 */
function addDays(day, count) {
  return new Date(Date.parse(day) + count * 86400e3).toISOString().slice(0, 10);
}

/**
 * @param {string} first
 * @param {string} last
 */
function dayRange(first, last) {
  const days = [];
  for (let day = first; day <= last; day = addDays(day, 1)) days.push(day);
  return days;
}

/** The days that the reader can choose. */
function reportDays() {
  return dayRange(about("FROM"), about("TO"));
}

/** The days that the page has. Before FROM they begin with the first that has a table. */
function carriedDays() {
  const days = dayRange(about("FIRST"), about("TO"));
  return days.slice(days.findIndex((day) => day >= about("FROM") || document.querySelector(`[id$="/${day}"]`)));
}

/** The days of the charts: the chosen period, or all days if only one is chosen. */
function chartDays() {
  return currentChoices.until ? dayRange(currentChoices.day, currentChoices.until) : carriedDays();
}

/** The holidays of more than a day, and the whole report. */
function namedPeriods() {
  const holidays = (table("holiday_names") ?? []).map(({ first, last, name }) => ({
    name: `${name} Holiday`,
    days: reportDays().filter((day) => day >= String(first) && day <= String(last)),
  }));
  return [{ name: "全部日期 All days", days: reportDays() }, ...holidays].filter(({ days }) => days.length > 1);
}

/**
 * As many days, just before these.
 * @param {string[]} days
 */
function daysBefore(days) {
  return days.map((day) => addDays(day, -days.length));
}

/** @param {string} day */
function isHoliday(day) {
  return table("holidays")?.some((row) => row.day === day) ?? false;
}

/** @param {string} day */
function weekday(day) {
  return WEEKDAYS[new Date(day).getUTCDay()];
}

/** @param {string} day */
function dayInFull(day) {
  return `${day} ${weekday(day)}${isHoliday(day) ? " · 节假日 Holiday" : ""}`;
}

/** @param {string[]} days */
function periodText(days) {
  return days.length > 1 ? `${days[0]} – ${days[days.length - 1]}` : days[0];
}

/**
 * Days or hours in order, with each run of them as a period.
 * @param {string[]} times
 * @param {(time: string) => string} next
 */
function runsText(times, next) {
  /** @type {string[][]} */
  const runs = [];
  times.forEach((time, i) => {
    if (!i || next(times[i - 1]) !== time) runs.push([]);
    runs[runs.length - 1].push(time);
  });
  return runs.map(periodText).join(", ");
}

/** @param {string[]} days */
function daysText(days) {
  return runsText(days, (day) => addDays(day, 1));
}
