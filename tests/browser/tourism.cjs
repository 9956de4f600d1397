// The figures of tourism, against the demo's tables.
const assert = require("node:assert/strict");
const { test } = require("node:test");
const {
  DAYS,
  DEMO,
  HIDDEN,
  assertDisclosed,
  card,
  cells,
  exactOn,
  headline,
  pick,
  plotted,
  reading,
  roundedOn,
  sum,
  written,
} = require("./reader.cjs");

const HUANGSHAN = "day=2018-05-01&level=city&zone=83410";

/** The four headline figures of a day: rounded for one zone, or exact and summed over a level. */
function trueHeadlines(day, level, zone) {
  const rowsOn = zone ? roundedOn : exactOn;
  const tourists = rowsOn(`ads_${level}_tourist_d`, day, {
    indicator: "total",
    ...(zone && { [`d_${level}_id`]: zone }),
  });
  const trips = rowsOn("ads_visitor_d", day, { level, ...(zone && { zone_id: zone }) });
  return [sum(tourists, "tourist_cnt"), ...["arrivals", "visitors", "nights"].map((column) => sum(trips, column))];
}

/** Each tile of a section as its figure and its change, or null. */
function tiles(page, section) {
  return page
    .locator(`#${section} .tile`)
    .evaluateAll((all) =>
      all.map((tile) => ["strong", ".change"].map((part) => tile.querySelector(part)?.textContent ?? null)),
    );
}

function changeText(now, before) {
  return `${now > before ? "▲ " : ""}${now < before ? "▼ " : ""}${((100 * Math.abs(now - before)) / before).toFixed(1)}%`;
}

test("every headline is the rounded count, and its change is that of the figures shown", () =>
  reading(DEMO, async (page) => {
    let compared = 0;
    for (const [level, zone] of Object.entries({ county: "8341003", city: "83410", province: "834" })) {
      await pick(page, { level, zone });
      const before = {};
      for (const day of DAYS) {
        await pick(page, { day });
        for (const [section, within] of Object.entries({ tourism: "", destination: zone })) {
          const wanted = trueHeadlines(day, level, within);
          const found = await tiles(page, section);
          const now = found.map(([figure]) => Number(figure.replace(",", "")));
          found.forEach(([figure, change], n) => {
            if (figure === HIDDEN) assert.ok(wanted[n] < 20);
            else assert.ok(now[n] % 5 === 0 && Math.abs(now[n] - wanted[n]) < 5, `${figure} for ${wanted[n]}`);
            if (change) assert.equal(change, changeText(now[n], before[section][n]));
            compared += Boolean(change);
          });
          before[section] = now;
        }
      }
    }
    assert.ok(compared > 120, `only ${compared} of 144 were compared`);
  }));

test("any period ranks the places by the sum of their rounded days, hidden days included", () =>
  reading(`${DEMO}#day=2018-04-28&until=2018-05-02`, async (page) => {
    const rows = DAYS.slice(1, 6).flatMap((day) => roundedOn("ads_county_tourist_d", day, { indicator: "total" }));
    const sums = new Map();
    for (const row of rows) sums.set(row.d_county_id, (sums.get(row.d_county_id) ?? 0) + Number(row.tourist_cnt));
    assert.ok(rows.some((row) => row.tourist_cnt === "10" && sums.get(row.d_county_id) > 15));
    assert.deepEqual(
      (await cells(card(page, "tourism", "Tourist-days by county"))).map(([, count]) => count),
      [...sums.values()].sort((a, b) => b - a).map((count) => (count > 15 ? written(count) : HIDDEN)),
    );
  }));

test("a period has the totals of its days", () =>
  reading(`${DEMO}#level=city&zone=83410&day=2018-04-29`, async (page) => {
    await pick(page, { until: "2018-05-01" });
    assert.match(await page.textContent("#destination h2"), /黄山市 .* 2018-04-29 – 2018-05-01$/);
    const days = DAYS.slice(2, 5).map((day) => trueHeadlines(day, "city", "83410"));
    for (const [n, title] of ["Tourist-days", "Arrivals", "Visitor-days", "Nights"].entries())
      assert.equal(await headline(page, "destination", title), written(sum(days, n)));
  }));

test("each figure says what it means, by which method, and which one to quote", () =>
  reading(`${DEMO}#${HUANGSHAN}`, async (page) => {
    for (const [title, meaning] of Object.entries({
      Tourists: /Method tour.*commuters too/,
      Arrivals: /Method trips.*The figure to quote/,
      Visitors: /Method trips.*whenever they arrived/,
      Nights: /Method trips.*evening before/,
    }))
      assert.match(await card(page, "destination", title).textContent(), meaning);
    assert.match(
      await card(page, "tourism", "What the figures mean").textContent(),
      /10 km from home for a county, 100 km for a city and 300 km for a province\. So a province can have fewer/,
    );
    assert.deepEqual(await page.locator("#destination .card:not(:has(.tag)) h3").allTextContents(), [
      "每日客流 Visitors by day",
    ]);
    assert.match(await page.textContent("#tourism"), /Trips overcount in the first weeks \(2018-04-27 – 2018-05-03\)/);
  }));

test("the profile has plain bands and percentages, and the place has its name and official code", () =>
  reading(`${DEMO}#${HUANGSHAN}`, async (page) => {
    assert.match(await page.textContent("#destination h2"), /^安徽省 黄山市 City, code 341000 2018-05-01/);
    const rows = (indicator) => roundedOn("ads_city_tourist_d", "2018-05-01", { d_city_id: "83410", indicator });
    const count = (indicator, value) => rows(indicator).find((row) => row.value === value).tourist_cnt;
    const percent = (part) => `${((100 * part) / count("total", "all")).toFixed(1)}%`;

    const ages = await cells(card(page, "destination", "Age"));
    assert.deepEqual(
      ages.slice(0, 3).map(([label]) => label),
      ["20 以下 under 20", "20–24", "25–29"],
    );
    assert.deepEqual(ages[3], ["30–34", count("age", "[30,35)"), percent(count("age", "[30,35)"))]);
    const homes = new Map(await cells(card(page, "destination", "Home city")));
    assert.equal(homes.get("合肥市 安徽省"), count("resi_city", "83401"));
    const numbers = new Map(await cells(card(page, "destination", "City of the number")));
    numbers.set("\\N", numbers.get("未知 Unknown"));
    assertDisclosed(rows("number_attr").map((row) => [row.tourist_cnt, numbers.get(row.value)]));
    assert.deepEqual(
      await plotted(card(page, "destination", "Visitors by day")),
      DAYS.map((day) => trueHeadlines(day, "city", "83410")[0]),
    );
  }));

test("trips show their hours with the busiest named, their lengths and their profile", () =>
  reading(`${DEMO}#day=2018-05-01&method=trips&zone=8341003`, async (page) => {
    const own = { zone_id: "8341003" };
    const hours = roundedOn("ads_presence_h", "2018-05-01", { county_id: own.zone_id }).sort((a, b) => a.hour - b.hour);
    const visitors = hours.map((row) => Number(row.visitors));
    const [first, last] = [visitors.indexOf(Math.max(...visitors)), visitors.lastIndexOf(Math.max(...visitors))];
    const byHour = card(page, "destination", "Visitors by hour");
    assert.deepEqual(await plotted(byHour), visitors);
    assert.match(
      await byHour.locator(".finding").textContent(),
      new RegExp(`^高峰时刻 Busiest hour (?=${first}:00).*${last}:59$`),
    );

    const [zone] = roundedOn("ads_visitor_d", "2018-05-01", own);
    const lengths = await cells(card(page, "destination", "Same-day against overnight"));
    assert.deepEqual(lengths[4], ["05-01 周二 Tue", zone.same_day_trips, zone.overnight_trips]);
    const [men] = roundedOn("ads_visitor_profile_d", "2018-05-01", { ...own, indicator: "gender", value: "1" });
    assert.equal(new Map(await cells(card(page, "destination", "Gender"))).get("男 Male"), men.arrivals);
    const onward = await cells(card(page, "destination", "Next destination"));
    assert.deepEqual(onward, [
      ["黟县 黄山市", "40"],
      ["青阳县 池州市", "25"],
    ]);
  }));

test("the map has every border and labels by rank, both maps have a legend, and a click picks a destination", () =>
  reading(`${DEMO}#day=2018-05-01`, async (page) => {
    const counties = roundedOn("ads_county_tourist_d", "2018-05-01", { indicator: "total" });
    const drawn = await page.locator("path[data-zone]").evaluateAll((all) => all.map((path) => path.dataset.zone));
    assert.equal(drawn.length, 32);
    assert.deepEqual(drawn.sort(), counties.map((row) => row.d_county_id).sort());
    assert.match(await page.textContent("#tourism .legend"), /^游客 Tourists1–\d+.*隐藏 hidden/);
    assert.match(await page.textContent("#destination .legend"), /^游客 Tourists1–\d+/);
    assert.ok((await page.locator("#destination .map rect").count()) > 1);

    const first = await card(page, "tourism", "Tourists by county")
      .locator("[data-rank]")
      .evaluateAll((all) =>
        all.slice(0, 10).map((label) => `${label.dataset.rank} ${label.textContent.split(" ")[0]}`),
      );
    assert.deepEqual((await page.locator("#tourism .name").allTextContents()).slice(0, 10), first);

    await page.click('path[data-zone="8330106"]');
    assert.match(await page.textContent("section:visible h2"), /^杭州市 西湖区/);
    const ranking = (await cells(card(page, "tourism", "Tourists by county"))).map(([, count]) => count);
    const counts = counties.map((row) => Number(row.tourist_cnt)).sort((a, b) => b - a);
    assert.deepEqual(ranking.slice(0, 8), counts.slice(0, 8).map(written));
    assert.ok(ranking.slice(counts.findIndex((count) => count <= 15)).every((count) => count === HIDDEN));
  }));
