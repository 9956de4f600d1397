// What the browser tests share: a scratch folder with the demo in it, and ways to read a page.
// CHROMIUM names the browser, if it is not `chromium-headless-shell` on PATH.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { after, before } = require("node:test");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");

const DEMO = "warehouse/report.html";
const DAYS = ["04-27", "04-28", "04-29", "04-30", "05-01", "05-02", "05-03"].map((day) => `2018-${day}`);
const HOME = ["340104", "117210031795040"];
const HIDDEN = "隐藏 hidden";
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "pipehouse-browser-"));
let browser;

before(async () => {
  execFileSync(path.join(__dirname, "../copy-demo"), { cwd: scratch });
  const executablePath =
    process.env.CHROMIUM ??
    execFileSync("sh", ["-c", "command -v chromium-headless-shell"], { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath });
});

after(async () => {
  await browser?.close();
  fs.rmSync(scratch, { recursive: true });
});

function pipehouse(...words) {
  const options = { cwd: scratch, stdio: "pipe", encoding: "utf8" };
  return execFileSync(path.join(process.env.BUILD, "bin/pipehouse"), words, options);
}

function deliver(file, text) {
  fs.mkdirSync(path.dirname(path.join(scratch, file)), { recursive: true });
  fs.writeFileSync(path.join(scratch, file), text);
}

/** People from Hefei, who spend a day in these places: each with the hours at which they come and go. */
function travellers(warehouse, name, count, visits, brand = "b", day = "20180503") {
  const people = Array.from({ length: count }, (_, i) => `${name}${i}`);
  const seen = (person) =>
    visits.map(
      ([[county, grid], from, to]) => `${person}\t${day}${from}0000,${day}${to}0000\t${county}\t\t\t\t${grid}\t\t\t\n`,
    );
  deliver(`${warehouse}/ods/ods_oidd/day_id=${day}/${name}`, people.flatMap(seen).join(""));
  const profile = (person) => `${person}\tn\t1\t30\ti\t1\t${brand}\t1\t1\t1\t${HOME[1]}\t${HOME[0]}\n`;
  deliver(`${warehouse}/ods/ods_usertag/month_id=201805/${name}`, people.map(profile).join(""));
}

const read = (file) => fs.readFileSync(path.join(scratch, file), "utf8");

/** The rows of a table stream that have the wanted values. */
function parsed(text, wanted = {}) {
  const [columns, ...lines] = text
    .trimEnd()
    .split("\n")
    .map((line) => line.split("\t"));
  return lines
    .map((fields) => Object.fromEntries(columns.map((name, i) => [name, fields[i]])))
    .filter((row) => Object.entries(wanted).every(([name, value]) => row[name] === value));
}

/** The rows of one of the demo's partitions, from the warehouse's own file. */
function stored(partition, wanted) {
  return parsed(read(`warehouse/${partition.slice(0, 3)}/${partition}/part-00000.tsv`), wanted);
}

const exactOn = (table, day, wanted) => stored(`${table}/day_id=${day.replaceAll("-", "")}`, wanted);

/** The same, with the counts rounded as the warehouse does it, and none hidden. */
function roundedOn(table, day, wanted) {
  const input = read(`warehouse/ads/${table}/day_id=${day.replaceAll("-", "")}/part-00000.tsv`);
  const columns = input.slice(0, input.indexOf("\n")).split("\t");
  const key = columns.find((name) => name.endsWith("_id"));
  const counts = columns.filter((name) => /_cnt|arrivals|visitors|nights|trips|outside/.test(name)).join();
  const secret = path.join(scratch, "warehouse/.state/secret");
  const options = ["--secret", secret, "--scope", day, "--key", key, "--count", counts, "--up-to", "0"];
  const command = path.join(process.env.BUILD, "bin/tsv-suppress");
  return parsed(execFileSync(command, options, { input, encoding: "utf8" }), wanted);
}

const sum = (rows, column) => rows.reduce((total, row) => total + Number(row[column]), 0);

/**
 * Opens FILE or FILE#CHOICES by file://, offline, and gives `look` the page. Then holds that it raised
 * no error and asked for nothing but itself.
 */
async function reading(address, look, width = 1280) {
  const [file, choices] = address.split("#");
  const url = pathToFileURL(path.join(scratch, file)).href;
  const permissions = ["clipboard-read", "clipboard-write"];
  const page = await browser.newPage({ viewport: { width, height: 900 }, offline: true, permissions });
  const trouble = [];
  page.setDefaultTimeout(30000);
  page.on("pageerror", (error) => trouble.push(error.stack));
  page.on("console", (message) => trouble.push(message.text()));
  page.on("request", (request) => request.url().startsWith(url) || trouble.push(request.url()));
  try {
    await page.goto(choices ? `${url}#${choices}` : url);
    await look(page);
  } finally {
    await page.close();
    assert.deepEqual(trouble, []);
  }
}

async function pick(page, choices) {
  for (const [name, value] of Object.entries(choices))
    await page.selectOption(`[name=${name}]`, value, { force: true });
}

const openTab = (page, section) => page.click(`nav [aria-controls=${section}]`);

const written = (number) => Number(number).toLocaleString("en");
const card = (page, section, title) => page.locator(`#${section} [aria-label="${title}"]`);
const headline = (page, section, title) => card(page, section, title).locator("strong").textContent();

/** A card's rows, each as the texts of its cells that are not empty. */
function cells(element) {
  return element
    .locator("tr:has([scope=row])")
    .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent.trim()).filter(Boolean)));
}

/** The points of a card's first series, as Chart.js has them. */
function plotted(element) {
  return element.locator("canvas").evaluate((canvas) => window.Chart.getChart(canvas).data.datasets[0].data);
}

/** The name and the bytes of the file that a card's button saves. */
async function saved(element, label) {
  const [file] = await Promise.all([element.page().waitForEvent("download"), element.getByText(label).click()]);
  return { name: file.suggestedFilename(), bytes: fs.readFileSync(await file.path()) };
}

/** The rows of a card's CSV file, and the caption and notes below them. No figure or label here has a comma. */
async function savedTable(element) {
  const { name, bytes } = await saved(element, "CSV");
  const [table, ...notes] = bytes
    .toString()
    .slice(1)
    .split(/\r\n,*\r\n/);
  return { name, rows: table.split("\r\n").map((line) => line.split(",")), notes: notes.join("") };
}

/** Runs in the page: what is wider than the place that it has. */
function overflowing() {
  return [...document.querySelectorAll("html, nav, .card, .tile, .tile strong, .scroll, td")]
    .filter((element) => element.scrollWidth > element.clientWidth + 1)
    .map((element) => element.textContent.slice(0, 80));
}

/** Each tab shows its section alone, within the page's width, below the menus and without a slip. */
async function assertTabsFit(page) {
  for (const id of await page.locator("section").evaluateAll((all) => all.map((section) => section.id))) {
    await openTab(page, id);
    assert.equal(await page.locator("section:visible").getAttribute("id"), id);
    assert.deepEqual(await page.evaluate(overflowing), []);
    const [menus, heading] = await Promise.all(
      ["#choices", `#${id} h2`].map((part) => page.locator(part).boundingBox()),
    );
    assert.ok(heading.y >= menus.y + menus.height && heading.y < 450, `${id} is at ${heading.y}`);
    assert.doesNotMatch(await page.innerHTML(`#${id}`), /NaN|undefined|null|Infinity/);
  }
}

/** A small rounded count is hidden, a large one is shown, and both kinds were seen. */
function assertDisclosed(pairs) {
  for (const [rounded, shown] of pairs)
    assert.equal(shown, rounded > 15 || (rounded === "0" && shown !== HIDDEN) ? written(rounded) : HIDDEN);
  assert.deepEqual(new Set(pairs.map(([, shown]) => shown === HIDDEN)), new Set([true, false]));
}

module.exports = {
  DAYS,
  DEMO,
  HIDDEN,
  HOME,
  assertDisclosed,
  assertTabsFit,
  card,
  cells,
  deliver,
  exactOn,
  headline,
  openTab,
  parsed,
  pick,
  pipehouse,
  plotted,
  read,
  reading,
  roundedOn,
  saved,
  savedTable,
  stored,
  sum,
  travellers,
  written,
};
