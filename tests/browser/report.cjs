// What a reader sees of the report, in headless Chromium. Expected numbers are read from the
// warehouse's own files. CHROMIUM names the browser, if it is not `chromium` on PATH.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { after, before, test } = require("node:test");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");

const HIDDEN = "隐藏 hidden";
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "pipehouse-browser-"));
let browser;

function pipehouse(...words) {
  execFileSync(path.join(process.env.BUILD, "bin/pipehouse"), words, { cwd: scratch, stdio: "pipe" });
}

function deliver(file, text) {
  fs.mkdirSync(path.dirname(path.join(scratch, file)), { recursive: true });
  fs.writeFileSync(path.join(scratch, file), text);
}

/** The rows of one of the demo's partitions that have the wanted values. */
function stored(partition, wanted = {}) {
  const text = fs.readFileSync(
    path.join(scratch, "warehouse", partition.slice(0, 3), partition, "part-00000.tsv"),
    "utf8",
  );
  const [columns, ...lines] = text
    .trimEnd()
    .split("\n")
    .map((line) => line.split("\t"));
  return lines
    .map((fields) => Object.fromEntries(columns.map((name, i) => [name, fields[i]])))
    .filter((row) => Object.entries(wanted).every(([name, value]) => row[name] === value));
}

/** Gives `look` the page, and then holds that it raised no error and asked for nothing but itself. */
async function reading(file, look, width = 1280) {
  const url = pathToFileURL(path.join(scratch, file)).href;
  const page = await browser.newPage({ viewport: { width, height: 900 }, offline: true });
  const trouble = [];
  page.setDefaultTimeout(10000);
  page.on("pageerror", (error) => trouble.push(error.stack));
  page.on("console", (message) => trouble.push(message.text()));
  page.on("request", (request) => request.url() === url || trouble.push(request.url()));
  await page.goto(url);
  try {
    await look(page);
  } finally {
    await page.close();
    assert.deepEqual(trouble, []);
  }
}

const written = (number) => Number(number).toLocaleString("en");
const card = (page, section, title) => page.locator(`#${section} [aria-label="${title}"]`);
const headline = (page, section, title) => card(page, section, title).locator("strong").textContent();

/** A card's rows, each as the texts of its cells. */
function cells(element) {
  return element
    .locator("tr:has([scope=row])")
    .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent.trim()).filter(Boolean)));
}

/** The points of a card's first series, as Chart.js has them. */
function plotted(element) {
  return element.locator("canvas").evaluate((canvas) => window.Chart.getChart(canvas).data.datasets[0].data);
}

/** A small count is hidden, a large one is exact or hidden with it, and both kinds were seen. */
function assertDisclosed(pairs) {
  for (const [exact, shown] of pairs) {
    if (exact > 0 && exact <= 15) assert.equal(shown, HIDDEN);
    else if (shown !== HIDDEN) assert.equal(shown, written(exact));
  }
  assert.deepEqual(new Set(pairs.map(([, shown]) => shown === HIDDEN)), new Set([true, false]));
}

before(async () => {
  pipehouse("demo");
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath });
});

after(async () => {
  await browser?.close();
  fs.rmSync(scratch, { recursive: true });
});

test("a destination that is picked shows the numbers of its ADS table", () =>
  reading("warehouse/report.html", async (page) => {
    await page.selectOption("[name=day]", "2018-04-30");
    await card(page, "tourism", "Tourists by city").getByRole("button", { name: "黄山市" }).click();
    assert.match(await page.textContent("#destination h2"), /^安徽省 黄山市 Destination 83410 2018-04-30/);

    const rows = (day, indicator) => stored(`ads_city_tourist_d/day_id=2018${day}`, { d_city_id: "83410", indicator });
    const totals = ["0427", "0428", "0429", "0430", "0501", "0502", "0503"].map((day) =>
      Number(rows(day, "total")[0].tourist_cnt),
    );
    const tile = await card(page, "destination", "Tourists").textContent();
    const rise = ((100 * (totals[3] - totals[2])) / totals[2]).toFixed(1);
    assert.equal(tile, `游客 Tourists${totals[3]}▲ ${rise}% 前日 day before ${totals[2]}`);
    assert.deepEqual(await plotted(card(page, "destination", "Visitors by day")), totals);

    const pairs = [];
    for (const [indicator, title] of Object.entries({
      age: "Age",
      trmnl_brand: "Handset brand",
      number_attr: "City of the number",
      conpot: "Spending level",
      stay_hours: "Hours stayed",
      distance_km: "Distance, km",
    })) {
      const shown = new Map(await cells(card(page, "destination", title)));
      assert.equal(shown.size, rows("0430", indicator).length);
      for (const row of rows("0430", indicator)) pairs.push([row.tourist_cnt, shown.get(row.value)]);
    }
    assertDisclosed(pairs);
    const fromHefei = rows("0430", "resi_city").find((row) => row.value === "83401").tourist_cnt;
    assert.equal(new Map(await cells(card(page, "destination", "Home city"))).get("合肥市 安徽省"), fromHefei);
    assert.ok((await card(page, "destination", "Where tourists stayed").locator("rect").count()) > 1);
  }));

test("trips show their arrivals, hours, nights and origins, and say that the first week overcounts", () =>
  reading("warehouse/report.html", async (page) => {
    for (const [name, value] of Object.entries({ day: "2018-05-01", method: "trips", zone: "8341003" }))
      await page.selectOption(`[name=${name}]`, value);
    const [zone] = stored("ads_visitor_d/day_id=20180501", { level: "county", zone_id: "8341003" });
    assert.equal(await headline(page, "destination", "Arrivals"), zone.arrivals);
    assert.equal(await headline(page, "destination", "Visitors"), zone.visitors);
    assert.equal(await headline(page, "destination", "Nights"), zone.nights);
    assert.deepEqual((await cells(card(page, "destination", "Same-day against overnight")))[4], [
      "05-01 周二 Tue",
      zone.same_day_trips,
      zone.overnight_trips,
    ]);
    const [noon] = stored("ads_presence_h/day_id=20180501", { county_id: "8341003", hour: "12" });
    assert.equal((await plotted(card(page, "destination", "Visitors by hour")))[12], Number(noon.visitors));

    const men = stored("ads_visitor_profile_d/day_id=20180501", {
      zone_id: "8341003",
      indicator: "gender",
      value: "1",
    });
    assert.equal(new Map(await cells(card(page, "destination", "Gender"))).get("男 Male"), men[0].arrivals);
    const homes = stored("ads_flow_d/day_id=20180501", { kind: "home", to_zone_id: "8341003" }).map((row) =>
      Number(row.trips),
    );
    const shown = await cells(card(page, "destination", "Arrivals by home"));
    assert.equal(shown.length, homes.length);
    homes
      .sort((a, b) => b - a)
      .forEach((trips, i) => assert.ok(shown[i][1] === HIDDEN || (trips > 15 && shown[i][1] === written(trips))));
    assert.match(
      await page.textContent("#tourism .notice"),
      /Trips overcount in the first week \(2018-04-27 – 2018-05-03\)/,
    );
  }));

test("the map picks a destination, and a headline leaves out what is hidden", () =>
  reading("warehouse/report.html", async (page) => {
    await page.selectOption("[name=day]", "2018-05-01");
    await page.click('circle[data-zone="8320104"]');
    assert.match(await page.textContent("#destination h2"), /^南京市 秦淮区/);
    const counts = stored("ads_county_tourist_d/day_id=20180501", { indicator: "total" }).map((row) =>
      Number(row.tourist_cnt),
    );
    const ranking = (await cells(card(page, "tourism", "Tourists by county"))).map(([, count]) => count);
    assertDisclosed(counts.sort((a, b) => b - a).map((count, i) => [count, ranking[i]]));
    const sum = ranking.filter((count) => count !== HIDDEN).reduce((a, b) => a + Number(b), 0);
    assert.equal(await headline(page, "tourism", "Tourists, by county"), `≥\u00a0${written(sum)}`);
  }));

test("the mall, the shops and the rejects are those of the warehouse", () =>
  reading("warehouse/report.html", async (page) => {
    await page.selectOption("[name=day]", "2018-05-02");
    assert.equal(
      await headline(page, "mall", "New devices"),
      stored("ads_new_mid_count/dt=2018-05-02")[0].new_mid_count,
    );
    assert.equal(await headline(page, "mall", "New payers"), stored("ads_pay_user_count/dt=2018-05-02")[0].pay_count);
    const ratio = stored("ads_pay_user_ratio/dt=2018-05-02")[0].pay_count_ratio;
    assert.equal(await headline(page, "mall", "Paying ratio"), `${ratio}%`);
    assert.equal((await plotted(card(page, "mall", "Paying ratio, %")))[5], Number(ratio));

    await page.selectOption("[name=hour]", "15");
    const shops = stored("ads_web_log/day=2018-05-02/hour=15").slice(0, 20);
    assert.deepEqual(
      await cells(card(page, "web", "Requests per shop")),
      shops.map((row) => [`${row.rank} ${row.shop}`, row.count]),
    );

    const starts = fs
      .readFileSync(path.join(scratch, "warehouse/ods/ods_start_log/dt=2018-05-02/part-00000"), "utf8")
      .trimEnd()
      .split("\n");
    const cut = starts.filter((line) => !line.endsWith("}")).length;
    assert.deepEqual(
      (await cells(page.locator("#quality"))).find(([name]) => name === "dwd_start_log"),
      [
        "dwd_start_log",
        "已构建 built",
        written(starts.length),
        written(starts.length - cut),
        `${cut}`,
        `not JSON: it ends too soon (${cut})`,
      ],
    );
  }));

test("every choice can be shown on a phone, within its width", () =>
  reading(
    "warehouse/report.html",
    async (page) => {
      for (const day of ["2018-04-27", "2018-05-01"])
        for (const method of ["tour", "trips"])
          for (const level of ["county", "city", "province"]) {
            for (const [name, value] of Object.entries({ day, method, level }))
              await page.selectOption(`[name=${name}]`, value);
            assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
            assert.doesNotMatch(await page.locator("main").innerHTML(), /NaN|undefined|null/);
          }
      const charts = await page.evaluate(() => Object.keys(window.Chart.instances).length);
      assert.equal(charts, await page.locator("canvas").count());
    },
    360,
  ));

test("users' text stays text", () => {
  const shops = ["</script><b>", "</template><img src=x>", "<!--", "&amp; \"'", "\\N\\t", "@scripts"];
  const lines = shops.flatMap((shop, i) => Array(shops.length - i).fill(`/shop/${shop}\n`));
  deliver("text/ods/ods_web_log/day=2018-05-03/hour=09/log", lines.join(""));
  deliver("text/ods/ods_ciss_base_areas/areas", "310000\t<b>沪</b>\t0\tx\t\t\t1\t\t\n");
  deliver(
    "text/ods/ods_oidd/day_id=20180503/a",
    "u\t20180503080000,20180503200000\t310101\t\t\t\t121485031245040\t\t\t\n",
  );
  deliver(
    "text/ods/ods_usertag/month_id=201805/a",
    "u\tn\t1\t30\ti\t1\t</script><b>\t1\t1\t1\t117210031795040\t340104\n",
  );
  pipehouse("daily", "WAREHOUSE=text", "DAY=2018-05-03", "SHOP_PATTERN=^/shop/(.*)");
  pipehouse("report", "WAREHOUSE=text", "DAY=2018-05-03", "SUPPRESS=0", "OUT=text.html");
  return reading("text.html", async (page) => {
    assert.deepEqual(await card(page, "web", "Requests per shop").locator("bdi").allInnerTexts(), shops);
    await page.selectOption("[name=level]", "province");
    assert.match(await page.textContent("#destination h2"), /^<b>沪<\/b> Destination 31 /);
    assert.deepEqual(await cells(card(page, "destination", "Handset brand")), [["</script><b>", "1"]]);
    assert.equal(await page.locator("b, img").count(), 0);
    assert.match(await page.textContent("main > .notice"), /Small counts are not hidden/);
  });
});

test("what is not built, stale or missing is said to be so", () => {
  for (const day of ["02", "03"]) deliver(`gaps/ods/ods_start_log/dt=2018-05-${day}/a`, `{"mid":"${day}"}\n`);
  deliver("gaps/ods/ods_user_info/dt=2018-05-02/a", "");
  pipehouse("mall", "WAREHOUSE=gaps", "DAY=2018-05-03", "ALLOW_MISSING=1");
  deliver("gaps/ods/ods_start_log/dt=2018-05-03/late", '{"mid":"late"}\n');
  pipehouse("report", "WAREHOUSE=gaps", "FROM=2018-05-03", "TO=2018-05-04", "OUT=gaps.html");
  return reading("gaps.html", async (page) => {
    await page.selectOption("[name=day]", "2018-05-04");
    for (const [section, subject] of Object.entries({ tourism: "tour", mall: "mall", web: "web" }))
      assert.match(
        await page.textContent(`#${section}`),
        new RegExp(`The subject ${subject} is not built for 2018-05-04`),
      );
    await page.selectOption("[name=day]", "2018-05-03");
    assert.match(await page.textContent("#mall .notice"), /Stale, and due to be built again: 2018-05-03\.$/);
    assert.match(await page.textContent("#quality"), /2018-05-03 缺少数据源：ods_user_info Missing feeds/);
    assert.deepEqual(await cells(card(page, "mall", "New by day")), [
      ["05-02 周三 Wed", "1", "0"],
      ["05-03 周四 Thu", "1", "0"],
      ["05-04 周五 Fri", "未构建 not built", "未构建 not built"],
    ]);
  });
});
