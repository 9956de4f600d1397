// The bulletin's figures in the page, against those of `pipehouse bulletin`.
const assert = require("node:assert/strict");
const { test } = require("node:test");
const {
  DEMO,
  HIDDEN,
  assertDisclosed,
  card,
  cells,
  deliver,
  parsed,
  pick,
  pipehouse,
  reading,
  savedTable,
  roundedOn,
  sum,
  written,
} = require("./reader.cjs");

const COUNTS = ["visitors", "arrivals", "visitor_days", "nights", "same_day_trips", "overnight_trips"];

const printed = (wanted, ...settings) => parsed(pipehouse("bulletin", ...settings), wanted);

test("a holiday has the bulletin's figures, which can be downloaded for every place", () =>
  reading(`${DEMO}#level=city&zone=83410&tab=bulletin`, async (page) => {
    await pick(page, { day: "2018-04-29..2018-05-01" });
    const cities = printed({ level: "city" }, "PERIOD=2018-劳动节");
    const origins = cities.filter((row) => row.zone_id === "83410");
    const shown = await cells(card(page, "bulletin", "By origin"));
    const [all] = origins;
    const counts = COUNTS.map((count) => written(all[count]));
    assert.deepEqual(shown[0], ["合计 All", ...counts, all.mean_hours, all.overnight_share]);
    assertDisclosed(origins.flatMap((row, i) => COUNTS.map((count, n) => [row[count], shown[i][n + 1]])));

    const { rows, notes } = await savedTable(card(page, "bulletin", "Every city, origin: All"));
    assert.match(notes, /Counts are rounded to 5 and may not add up/);
    const visitors = new Map(rows.map(([name, count, mark]) => [name.split(" ")[0], count || mark]));
    const totals = cities.filter((row) => row.origin === "all");
    assert.equal(rows.length - 1, totals.length);
    assertDisclosed(totals.map((row) => [row.visitors, visitors.get(row.name)]));
  }));

test("a province's own people are not called the rest of it", () =>
  reading(`${DEMO}#level=province&zone=834`, async (page) => {
    const origins = (await cells(card(page, "bulletin", "By origin"))).map(([label]) => label);
    assert.deepEqual(origins.slice(0, 3), ["合计 All", "省内 Same province", "省外 Other provinces"]);
  }));

test("one day has its visitors, and other periods only what adds up", () =>
  reading(`${DEMO}#level=city&zone=83410&day=2018-04-30`, async (page) => {
    const days = ["2018-04-30", "2018-05-01"].map((day) => roundedOn("ads_visitor_d", day, { zone_id: "83410" })[0]);
    const [day] = await cells(card(page, "bulletin", "By origin"));
    assert.deepEqual(day.slice(1, 5), [days[0].visitors, days[0].arrivals, days[0].visitors, days[0].nights]);

    await pick(page, { until: "2018-05-01" });
    const [period] = await cells(card(page, "bulletin", "By origin"));
    assert.deepEqual(
      period.slice(1, 4),
      ["arrivals", "visitors", "nights"].map((count) => written(sum(days, count))),
    );
    assert.match(await page.textContent("#bulletin"), /Visitors and mean hours cannot be summed over days/);
  }));

test("weights and a period to compare with add their cards", () => {
  deliver("weights.csv", "zone_id,factor\ndefault,4\n");
  const settings = ["FROM=2018-04-29", "TO=2018-05-01", "AGAINST=2018-05-02..2018-05-03", "WEIGHTS_FILE=weights.csv"];
  const [row] = printed({ zone_id: "83410", origin: "all" }, ...settings);
  pipehouse("report", ...settings, "OUT=against.html");
  return reading("against.html#level=city&zone=83410&day=2018-04-29&until=2018-05-01", async (page) => {
    const cards = card(page, "bulletin", "By origin");
    const arrivals = async (group) => (await cells(cards.filter({ hasText: group })))[0][2];
    assert.equal(await arrivals("Estimated"), written(4 * row.arrivals));
    assert.equal(await arrivals(/Period compared.*2018-05-02 – 2018-05-03/), row.against_arrivals);
    assert.equal(
      await arrivals("per day, except visitors"),
      ((100 * (row.arrivals / 3)) / (row.against_arrivals / 2) - 100).toFixed(1),
    );
    const [, sameCity] = await cells(cards.filter({ hasText: "Estimated" }));
    assert.deepEqual(sameCity.slice(0, 2), ["市内 Same city", HIDDEN]);
  });
});
