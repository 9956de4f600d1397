// The tables that the page carries. Each is a <template> that holds a table stream, and is parsed
// when it is first asked for.

/** @typedef {Record<string, string | null>} Row */

/**
 * A number, or a sum of them, of which some may have been suppressed.
 * @typedef {object} Count
 * @property {number} shown the sum of the parts that are known
 * @property {number} hidden how many parts are not
 */

/** @type {Map<string, Row[] | undefined>} */
const parsedTables = new Map();

/** @type {Record<string, string>} */
const ESCAPES = { t: "\t", n: "\n", r: "\r", "\\": "\\" };

/** @param {string} field */
function fieldValue(field) {
  return field === "\\N" ? null : field.replace(/\\([tnr\\])/g, (_, letter) => ESCAPES[letter]);
}

/**
 * @param {string} stream
 * @returns {Row[]}
 */
function parseStream(stream) {
  const [columns, ...rows] = stream
    .split("\n")
    .slice(0, -1)
    .map((line) => line.split("\t"));
  return rows.map((fields) => Object.fromEntries(columns.map((name, i) => [name, fieldValue(fields[i])])));
}

/**
 * A table's rows, or undefined if it is not built.
 * @param {string} name
 * @param {string} [day]
 */
function table(name, day) {
  const id = day ? `${name}/${day}` : name;
  if (!parsedTables.has(id)) {
    const holder = document.getElementById(`table/${id}`);
    parsedTables.set(
      id,
      holder instanceof HTMLTemplateElement ? parseStream(holder.content.textContent ?? "") : undefined,
    );
  }
  return parsedTables.get(id);
}

/** @param {string} day */
function hasTables(day) {
  return document.querySelector(`template[id$="/${day}"]`) !== null;
}

/**
 * The sum of a column. Counts are never NULL in the warehouse, so one that is has been hidden.
 * @param {Row[]} rows
 * @param {string} column
 * @returns {Count}
 */
function total(rows, column) {
  return {
    shown: rows.reduce((sum, row) => sum + Number(row[column] ?? 0), 0),
    hidden: rows.filter((row) => row[column] === null).length,
  };
}

/** @param {Count} count */
function isHidden(count) {
  return count.hidden > 0 && count.shown === 0;
}

/**
 * Rows by their value in a column, in order of first appearance.
 * @param {Row[]} rows
 * @param {string} column
 */
function groups(rows, column) {
  /** @type {Map<string | null, Row[]>} */
  const found = new Map();
  for (const row of rows) {
    const group = found.get(row[column]) ?? [];
    found.set(row[column], group);
    group.push(row);
  }
  return found;
}

/** @param {string} name a setting that the report was made with */
function about(name) {
  return table("about")?.[0][name] ?? "";
}
