// The days of the report: FROM to TO, and a few before them for comparison.
import { about, table } from "./tables.js";

/** Every day that the page has figures of, in order. */
export function allDays() {
  return (table("days") ?? []).map((row) => String(row.day));
}

/** The days that the reader can choose. */
export function chosenDays() {
  return allDays().filter((day) => day >= about("FROM"));
}

/** @param {string} day one of the chosen days */
export function dayBefore(day) {
  const days = allDays();
  return days[days.indexOf(day) - 1];
}

/** @param {string} day */
function calendarRow(day) {
  return table("days")?.find((row) => row.day === day) ?? {};
}

/** @param {string} day */
export function isHoliday(day) {
  return calendarRow(day).is_holiday === "y";
}

/** @param {string} day */
export function weekday(day) {
  const row = calendarRow(day);
  return `${row.weekday_cn?.replace("星期", "周")} ${row.weekday_short_name_en}`;
}

/** @param {string} day */
export function dayInFull(day) {
  return `${day} ${weekday(day)}${isHoliday(day) ? " · 节假日 Holiday" : ""}`;
}
