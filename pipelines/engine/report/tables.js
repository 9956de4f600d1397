// The tables that the page carries. Each is a <template> that holds a table stream, and is parsed
// when it is first asked for.

/** @typedef {Record<string, string | null>} Row */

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
 * A table's rows, or undefined if the page does not carry it.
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

/**
 * Whether the page carries a table for that day or, without a day, at all.
 * @param {string} name
 * @param {string} [day]
 */
function hasTable(name, day) {
  if (day) return document.getElementById(`table/${name}/${day}`) !== null;
  return document.querySelector(`template[id="table/${name}"], template[id^="table/${name}/"]`) !== null;
}

/** @param {string[]} days */
function periodKey(days) {
  return `${days[0]}..${days[days.length - 1]}`;
}

/**
 * The keys under which the page has those days of a table: that of the whole period, or else each
 * day's that is counted.
 * @param {string} name
 * @param {string[]} days
 */
function keysOf(name, days) {
  return hasTable(name, periodKey(days)) ? [periodKey(days)] : countedDays(name, days);
}

/**
 * The rows of those days that have the wanted values.
 * @param {string} name
 * @param {string[]} days
 * @param {Row} [wanted]
 */
function rowsOf(name, days, wanted = {}) {
  const tests = Object.entries(wanted);
  return keysOf(name, days).flatMap(
    (key) => table(name, key)?.filter((row) => tests.every(([column, value]) => row[column] === value)) ?? [],
  );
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

/**
 * Whether a NULL is a count that was hidden, by the column that tsv-suppress adds.
 * @param {Row} row
 * @param {string} column
 */
function hides(row, column) {
  return row.hidden?.split(",").includes(column) ?? false;
}

/** @param {string} name a setting that the report was made with */
function about(name) {
  return table("about")?.[0][name] ?? "";
}
