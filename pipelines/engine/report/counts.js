// Sums of what the page carries. They are made of rounded numbers only, so they give nothing away.

/**
 * @typedef {object} Count
 * @property {number} shown the sum of the parts that are known
 * @property {number} hidden how many parts were suppressed
 * @property {boolean} [partial] whether other parts are lacking, such as a day that is not built or not whole
 * @property {boolean} [near] whether it is roughly rounded
 * @property {boolean} [early] whether it cannot be known yet
 * @property {number} [digits] after the decimal point
 * @property {string} [unit]
 * @property {boolean} [uncompared] whether its change in percent would mislead
 */

/**
 * The sum of a column. Counts are never NULL in the warehouse, so one that is has been hidden.
 * It still goes into a sum that is large, if its row has it as an addend.
 * @param {Row[]} rows
 * @param {string} column
 * @param {string} [period] that of the rows, if they may list its sum as large
 * @returns {Count}
 */
function total(rows, column, period) {
  const parts = rows.map((row) => row[column] ?? row[`${column}_addend`] ?? row[column]);
  const shown = parts.reduce((sum, part) => sum + Number(part ?? 0), 0);
  const hidden = rows.filter((row) => row[column] === null).length;
  const isLarge = rows.some((row) => row.large_sums?.split(/[ "]/).includes(`${column}/${period}`));
  if (hidden && shown <= Number(about("SUPPRESS_UP_TO")) && !isLarge) return { shown: 0, hidden };
  return { shown, hidden: parts.filter((part) => part === null).length };
}

/**
 * The sum of a column, for rows that a table has on those days.
 * @param {string} name
 * @param {string[]} days
 * @param {Row[]} rows
 * @param {string} column
 * @returns {Count}
 */
function daysTotal(name, days, rows, column) {
  const partial = lacksDays(name, days);
  return { ...total(rows, column, partial ? undefined : periodKey(days)), partial };
}

/**
 * The sum of a column over those days, or undefined if none of them is built.
 * @param {string} name
 * @param {string[]} days
 * @param {string} column
 * @param {Row} [wanted]
 * @returns {Count | undefined}
 */
function periodTotal(name, days, column, wanted) {
  if (!days.some((day) => hasTable(name, day))) return undefined;
  return daysTotal(name, days, rowsOf(name, days, wanted), column);
}

/**
 * The sums of a column over those days, by the values of another.
 * @param {string} name
 * @param {string[]} days
 * @param {string} by
 * @param {string} column
 * @param {Row} [wanted]
 * @returns {{value: string | null, count: Count}[]}
 */
function periodTotals(name, days, by, column, wanted) {
  return [...groups(rowsOf(name, days, wanted), by)].map(([value, rows]) => ({
    value,
    count: daysTotal(name, days, rows, column),
  }));
}

/**
 * @param {string} name
 * @param {string[]} days
 */
function lacksDays(name, days) {
  return days.some((day) => !isWholeDay(name, day));
}

/** @param {Count} count */
function isHidden(count) {
  return count.hidden > 0 && count.shown === 0;
}

/** @param {Count} count */
function isExact(count) {
  return !count.hidden && !count.partial && !count.early;
}

/**
 * A count that lacks parts is at least the sum of the others; a ratio is only near.
 * @param {Count} count
 */
function signOf(count) {
  if (count.near) return "≈";
  return isExact(count) ? "" : count.unit ? "≈" : "≥";
}

/** @param {Count | undefined} count */
function countText(count) {
  if (!count) return "无数据 no data";
  if (count.early) return "尚无法得知 not known yet";
  if (isHidden(count)) return "隐藏 hidden";
  const digits = { minimumFractionDigits: count.digits ?? 0, maximumFractionDigits: count.digits ?? 0 };
  return (signOf(count) && `${signOf(count)}\u00a0`) + count.shown.toLocaleString("en", digits) + (count.unit ?? "");
}
