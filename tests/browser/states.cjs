// Warehouses that the demo is not: with gaps, borders, onward journeys and hostile text.
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { HOME, card, cells, deliver, headline, pick, pipehouse, reading, saved, travellers } = require("./reader.cjs");

const XIANTAO = ["429004", "113450030360040"];
const QIANJIANG = ["429005", "112900030400040"];
const WUCHANG = ["420106", "114300030550040"];

/** Each zone is its id, name, parent and rank. */
function areas(warehouse, zones) {
  const lines = zones.map(([id, name, parent, rank]) => `${id}\t${name}\t${parent}\tx\t\t\t${rank}\t\t\n`);
  deliver(`${warehouse}/ods/ods_ciss_base_areas/areas`, lines.join(""));
}

function square(adcode, west, south) {
  const ring = [
    [0, 0],
    [0.5, 0],
    [0.5, 0.5],
    [0, 0.5],
    [0, 0],
  ].map(([x, y]) => [west + x, south + y]);
  return { type: "Feature", properties: { adcode }, geometry: { type: "Polygon", coordinates: [ring] } };
}

test("in Hubei", async (hubei) => {
  travellers("hubei", "a", 90, [
    [HOME, "00", "03"],
    [WUCHANG, "07", "13"],
    [XIANTAO, "15", "22"],
  ]);
  travellers("hubei", "b", 20, [
    [HOME, "00", "03"],
    [QIANJIANG, "09", "22"],
  ]);
  areas("hubei", [
    [420000, "湖北省", 0, 1],
    [420100, "武汉市", 420000, 2],
    [420106, "武昌区", 420100, 3],
    [429000, "省直辖县级行政区划", 420000, 2],
    [429004, "仙桃市", 429000, 3],
    [429005, "潜江市", 429000, 3],
  ]);
  const features = [square(429004, 113.2, 30.1), square(429005, 112.7, 30.1), square(420984, 113.2, 30.6)];
  deliver("borders.json", JSON.stringify({ type: "FeatureCollection", features }));
  pipehouse("daily", "WAREHOUSE=hubei", "DAY=2018-05-03");
  pipehouse("report", "WAREHOUSE=hubei", "DAY=2018-05-03", "COUNTY_BORDERS=borders.json", "OUT=hubei.html");

  await hubei.test("onward flows name the next destination", () =>
    reading("hubei.html#zone=420106", async (page) =>
      assert.deepEqual(await cells(card(page, "destination", "Next destination")), [["仙桃市 湖北省", "90"]]),
    ),
  );

  await hubei.test("a county that its province governs has its own row and name among the cities", () =>
    reading("hubei.html#zone=429005&method=trips", async (page) => {
      const cities = await cells(card(page, "tourism", "Arrivals by city"));
      assert.deepEqual(cities.sort(), [
        ["仙桃市 湖北省", "90"],
        ["武汉市 湖北省", "90"],
        ["潜江市 湖北省", "20"],
      ]);
      await pick(page, { level: "city" });
      assert.match(await page.textContent("#destination h2"), /^湖北省 潜江市 County, code 429005/);
      assert.equal(await headline(page, "destination", "Arrivals"), "20");
    }),
  );

  await hubei.test("COUNTY_BORDERS shades the counties, and names those that it lacks", () =>
    reading("hubei.html", async (page) => {
      const map = card(page, "tourism", "Where visitors went");
      const fill = (zone) => map.locator(`path[data-zone="${zone}"]`).evaluate((path) => path.style.fill);
      const key = (range) =>
        map
          .locator(".legend span", { hasText: range })
          .locator("i")
          .evaluate((sample) => sample.style.background);
      assert.equal(await fill("429004"), await key("81–100"));
      assert.equal(await fill("429005"), await key(/^1–20/));
      assert.match(await map.textContent(), /武昌区。 1 not drawn: the file of borders lacks them/);
      await map.locator('path[data-zone="429005"]').click();
      assert.match(await page.textContent("#destination h2"), /潜江市/);
    }),
  );
});

test("users' text stays text, and SUPPRESS=0 shows everything under a warning", () => {
  const shops = ["</script><b>", "</template><img src=x>", "<!--", "&amp; \"'", "\\N\\t", "@scripts"];
  const lines = shops.flatMap((shop, i) => Array(shops.length - i).fill(`/shop/${shop}\n`));
  deliver("text/ods/ods_web_log/day=2018-05-03/hour=09/log", lines.join(""));
  areas("text", [[420000, "<b>鄂</b>", 0, 1]]);
  travellers("text", "u", 1, [[WUCHANG, "08", "20"]], "</script><b>");
  pipehouse("daily", "WAREHOUSE=text", "DAY=2018-05-03", "SHOP_PATTERN=^/shop/(.*)", "PROVINCE_KM=100");
  pipehouse("report", "WAREHOUSE=text", "DAY=2018-05-03", "SUPPRESS=0", "OUT=text.html");
  return reading("text.html#level=province&tab=web", async (page) => {
    assert.deepEqual(await card(page, "web", "Requests per shop").locator("bdi").allInnerTexts(), shops);
    assert.match(await page.textContent("#destination h2"), /^<b>鄂<\/b> Province, code 420000 /);
    assert.deepEqual(await cells(card(page, "destination", "Handset brand")), [["</script><b>", "1", "100.0%"]]);
    assert.equal(await page.locator("b, img").count(), 0);
    assert.match(await page.textContent("main > .notice"), /Small counts are not hidden/);
    assert.equal(await page.locator(".hidden").count(), 0);
  });
});

test("what is not built, stale or missing is said to be so, in plain words", () => {
  for (const day of ["02", "03"]) deliver(`gaps/ods/ods_start_log/dt=2018-05-${day}/a`, `{"mid":"${day}"}\n`);
  deliver("gaps/ods/ods_user_info/dt=2018-05-02/a", "");
  pipehouse("mall", "WAREHOUSE=gaps", "DAY=2018-05-03", "ALLOW_MISSING=1");
  deliver("gaps/ods/ods_start_log/dt=2018-05-03/late", '{"mid":"late"}\n');
  pipehouse("report", "WAREHOUSE=gaps", "FROM=2018-05-02", "TO=2018-05-04", "OUT=gaps.html");
  return reading("gaps.html#day=2018-05-04", async (page) => {
    assert.match(await page.textContent("#mall"), /There is no data for 2018-05-04/);
    assert.match(await page.textContent("footer"), /No data: Tourism, Destination, .*Shops/);

    await pick(page, { day: "2018-05-02" });
    assert.match(await card(page, "mall", "New devices").textContent(), /No data for the day before/);

    await pick(page, { day: "2018-05-03", until: "2018-05-04" });
    assert.equal(await headline(page, "mall", "New devices"), "≥\u00a01");
    assert.match(
      await page.textContent("#mall"),
      /Data is missing for 2018-05-04.*Out of date, and due to be built again: 2018-05-03 \(/,
    );
    assert.match(await page.textContent("#quality"), /2018-05-03 缺少数据源：ods_user_info。 Missing feeds/);
    const states = (await cells(card(page, "quality", "Rows per table"))).map(([, state]) => state);
    assert.deepEqual([...new Set(states)], ["未构建 not built", "已过期 stale", "已构建 built"]);
    assert.deepEqual(await cells(card(page, "mall", "New by day")), [
      ["05-03 周四 Thu", "1", "≥\u00a00"],
      ["05-04 周五 Fri", "无数据 no data", "无数据 no data"],
    ]);
  });
});

test("an incomplete day is left out of sums, is not compared, and says so in downloads", () => {
  for (const day of ["02", "03", "04"]) deliver(`holes/ods/ods_start_log/dt=2018-05-${day}/a`, `{"mid":"${day}"}\n`);
  deliver("holes/ods/ods_payment_info/dt=2018-05-02/a", "1\tx\t1\tu\ty\t5.00\ttea\talipay\t2018-05-02 10:00:00\n");
  deliver("holes/ods/ods_payment_info/dt=2018-05-04/a", "2\tx\t1\tv\ty\t5.00\ttea\talipay\t2018-05-04 10:00:00\n");
  pipehouse("mall", "WAREHOUSE=holes", "DAY=2018-05-04", "ALLOW_MISSING=1");
  pipehouse("report", "WAREHOUSE=holes", "FROM=2018-05-02", "TO=2018-05-04", "OUT=holes.html");
  return reading("holes.html#tab=mall&day=2018-05-03", async (page) => {
    assert.match(await card(page, "mall", "New payers").textContent(), /≥\u00a00.*Too incomplete to compare/);
    const { bytes } = await saved(card(page, "mall", "New by day"), "CSV");
    assert.match(bytes.toString(), /Incomplete, .*: 2018-05-03 \(.*ods_payment_info/);
    await pick(page, { day: "2018-05-02", until: "2018-05-04" });
    assert.equal(await headline(page, "mall", "New payers"), "≥\u00a02");
  });
});

test("a sum above 20 is shown, though all its days were rounded down to 15 together", () => {
  const counties = Array.from({ length: 20 }, (_, i) => String(420101 + i));
  deliver("down/.state/secret", "fixed");
  for (const day of ["20180502", "20180503", "20180504"])
    for (const county of counties)
      travellers("down", `${county}-${day}-`, 7, [[[county, WUCHANG[1]], "08", "20"]], "b", day);
  pipehouse("tour", "WAREHOUSE=down", "FROM=2018-05-02", "TO=2018-05-04");
  pipehouse("report", "WAREHOUSE=down", "FROM=2018-05-02", "TO=2018-05-04", "OUT=down.html");
  return reading("down.html#day=2018-05-02&until=2018-05-04", async (page) => {
    const sums = async (title) => (await cells(card(page, "tourism", title))).map(([, count]) => count);
    const shown = await sums("Tourist-days by county");
    assert.equal(shown.length, counties.length);
    assert.equal(shown.at(-1), "15");
    await pick(page, { until: "" });
    assert.deepEqual(new Set(await sums("Tourists by county")), new Set(["隐藏 hidden"]));
  });
});
