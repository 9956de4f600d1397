// A section for each subject that brings no part of its own: its ADS tables, as they are.

/** @type {Record<string, Words>} */
const WITHHELD = {
  people: ["此表含个人记录，不予显示。", "This table has rows of single people, so it is not shown."],
  refused: [
    "此表未能隐藏小数值，不予显示。",
    "This table is not shown, since its small counts could not be hidden. Its schema needs a valid @suppress.",
  ],
};

/**
 * @param {Row} row
 * @param {Row} column as its schema describes it
 */
function plainCell(row, { name, type }) {
  const value = row[String(name)];
  if (value === null) return hides(row, String(name)) ? figure({ shown: 0, hidden: 1 }) : "";
  return /^(integer|decimal|double)/.test(type ?? "") && /^-?[\d.]+$/.test(value)
    ? numeral(value)
    : html("bdi", {}, value);
}

/**
 * @param {string} name
 * @param {Row[]} partitions
 */
function plainCard(name, partitions) {
  const schema = groups(table(`schema/${name}`) ?? [], "kind");
  /** @type {Words} */
  const title = ["", name];
  const description = html("p", { class: "note" }, schema.get("table")?.[0].about ?? "");
  const withheld = partitions.find((each) => each.withheld)?.withheld;
  if (withheld) return card(title, description, absent(WITHHELD[withheld]));
  const columns = schema.get("column") ?? [];
  const rows = partitions.flatMap(({ key }) =>
    (table(name, String(key)) ?? []).map((row) => [
      /^[\d-]{10}$/.test(String(key)) ? dated(String(key)) : String(key),
      ...columns.map((column) => plainCell(row, column)),
    ]),
  );
  const headings = columns.map((column) => html("span", { title: column.about ?? "" }, String(column.name)));
  const all = total(partitions, "rows").shown;
  return card(
    title,
    description,
    sheet("plain", [both(["分区", "Partition"]), ...headings], rows),
    all > rows.length
      ? note([`共 ${all} 行，显示 ${rows.length} 行。`, `${rows.length} of ${all} rows. pipehouse export gives all.`])
      : "",
  );
}

/**
 * @param {Row[]} partitions
 * @param {View} view
 */
function plainSection(partitions, { days }) {
  const names = groups(partitions, "table");
  const chosen = partitions.filter(
    ({ key }) => key === "all" || days.some((day) => day.startsWith(String(key).slice(0, 10))),
  );
  const cards = [...groups(chosen, "table")].map(([name, rows]) => plainCard(String(name), rows));
  const period = periodText(days);
  return [
    ...doubtNotices([...names.keys()].map(String)),
    ...(cards.length ? cards : [absent([`${period} 没有数据。`, `There is no data for ${period}.`])]),
  ];
}

for (const { id } of document.querySelectorAll('template[id^="table/plain/"]')) {
  const subject = id.split("/")[2];
  const partitions = table("plain", subject) ?? [];
  if (partitions.length)
    addSection({
      id: `subject-${subject}`,
      title: [subject, ""],
      order: 80,
      rounded: partitions.some((each) => table(String(each.table), String(each.key))?.[0]?.hidden !== undefined),
      draw: (view) => plainSection(partitions, view),
    });
}
