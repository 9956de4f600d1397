// The sections of the other subjects, against the demo's tables.
const assert = require("node:assert/strict");
const { test } = require("node:test");
const {
  DAYS,
  DEMO,
  card,
  cells,
  deliver,
  headline,
  pick,
  pipehouse,
  plotted,
  read,
  reading,
  savedTable,
  stored,
  roundedOn,
  sum,
  written,
} = require("./reader.cjs");

test("scenic areas are ranked, and one shows its days, hours and origins", () =>
  reading(`${DEMO}#day=2018-05-01&tab=scenic`, async (page) => {
    const areas = roundedOn("ads_scenic_d", "2018-05-01").sort((a, b) => b.visitors - a.visitors);
    assert.deepEqual(
      await cells(card(page, "scenic", "Scenic areas")),
      areas.map((row) => [row.name, row.visitors]),
    );
    const area = areas[1];
    await card(page, "scenic", "Scenic areas").getByText(area.name).click();
    assert.equal(await headline(page, "scenic", "Visitors"), area.visitors);
    assert.equal(await headline(page, "scenic", "Mean stay, minutes"), written(Math.round(area.mean_minutes)));
    assert.equal(
      new Map(await cells(card(page, "scenic", "Visitors by origin"))).get("省外 Other provinces"),
      area.outside,
    );
    const [noon] = roundedOn("ads_scenic_h", "2018-05-01", { scenic_id: area.scenic_id, hour: "12" });
    assert.equal((await plotted(card(page, "scenic", "Visitors by hour")))[12], Number(noon.visitors));
  }));

test("the mall and growth show a day, and of a period the sum or the last day", () =>
  reading(`${DEMO}#tab=mall&day=2018-05-02`, async (page) => {
    const row = (table, day = "2018-05-02") => stored(`${table}/dt=${day}`)[0];
    const ratio = row("ads_pay_user_ratio").pay_count_ratio;
    assert.equal(await headline(page, "mall", "New devices"), row("ads_new_mid_count").new_mid_count);
    assert.equal(await headline(page, "mall", "New payers"), row("ads_pay_user_count").pay_count);
    assert.equal(await headline(page, "mall", "Paying ratio"), `${ratio}%`);
    assert.equal((await plotted(card(page, "mall", "Paying ratio, %")))[5], Number(ratio));
    const [cohort] = stored("ads_user_retention_day_rate/dt=2018-05-02", { retention_day: "1" });
    const retention = await cells(card(page, "growth", "Retention"));
    assert.deepEqual(retention.at(-1), ["2018-05-01", cohort.new_mid_count, `${cohort.retention_ratio}%`]);
    assert.doesNotMatch(await page.innerText("footer"), /rounded/);

    await pick(page, { until: "2018-05-03" });
    const sales = DAYS.slice(5).map((day) => row("ads_gmv_sum_day", day));
    assert.equal(await headline(page, "growth", "Orders"), written(sum(sales, "gmv_count")));
    assert.equal(await headline(page, "growth", "Active that day"), row("ads_uv_count", "2018-05-03").day_count);
  }));

test("the funnel and retention have a trend, and silent devices say when they can be known", () =>
  reading(`${DEMO}#tab=growth&day=2018-05-02`, async (page) => {
    const funnel = DAYS.map((day) => stored(`ads_user_action_convert_day/dt=${day}`)[0]);
    const daily = (column) => funnel.map((row) => Number(row[column]));
    assert.deepEqual(
      await plotted(card(page, "growth", "Visit to order by day, %")),
      daily("visitor2order_convert_ratio"),
    );
    assert.deepEqual(
      await plotted(card(page, "growth", "Order to payment by day, %")),
      daily("order2payment_convert_ratio"),
    );
    const back = (day) =>
      Number(stored(`ads_user_retention_day_rate/dt=${day}`, { retention_day: "1" })[0]?.retention_ratio);
    assert.deepEqual(await plotted(card(page, "growth", "Retention by day, %")), DAYS.map(back));
    for (const title of ["Silent", "Lost"])
      assert.match(await card(page, "growth", title).innerText(), /not known yet.*until 2018-05-04/s);

    await pick(page, { until: "2018-05-03" });
    const [paid, ordered] = ["payment_u_count", "order_u_count"].map((column) => sum(funnel.slice(5), column));
    assert.equal(await headline(page, "growth", "Order to payment"), `${((100 * paid) / ordered).toFixed(2)}%`);
  }));

test("data quality has the most rejects first, with its reasons", () =>
  reading(`${DEMO}#tab=quality&day=2018-05-02`, async (page) => {
    const accounts = card(page, "quality", "Rows per table");
    const rows = await cells(accounts);
    const number = (text) => Number(text.replace(/\D/g, ""));
    const rejects = rows.map(([, , , , rejected]) => number(rejected));
    assert.ok(rejects[0] > 0);
    assert.deepEqual(
      rejects,
      rejects.toSorted((a, b) => b - a),
    );

    const hundreds = (count) => 100 * Math.round(count / 100); // its rows are of people
    const starts = read("warehouse/ods/ods_start_log/dt=2018-05-02/part-00000").trimEnd().split("\n");
    const cut = starts.filter((line) => !line.endsWith("}")).length;
    assert.deepEqual(rows.find(([name]) => name === "dwd_start_log").slice(1), [
      "已构建 built",
      ...[starts.length, starts.length - cut].map((count) => `≈\u00a0${written(hundreds(count))}`),
      written(cut),
      `≈\u00a0${((100 * cut) / hundreds(starts.length)).toFixed(1)}%`,
      `JSON 不完整 not JSON: it ends too soon (${cut})`,
    ]);
    const line = (await savedTable(accounts)).rows.find(([name]) => name === "dwd_start_log");
    assert.deepEqual(line.slice(2, 4), [String(hundreds(starts.length)), "≈"]);
  }));

test("shops that tie keep their rank, and do not flood the ranking", () => {
  const tied = Array.from({ length: 30 }, (_, i) => `s${i + 10}`);
  const log = ["top", "top", "top", ...tied, ...tied, "last"].map((shop) => `/shop/${shop}\n`);
  deliver("ties/ods/ods_web_log/day=2018-05-03/hour=09/log", log.join(""));
  deliver("ties/ods/ods_web_log/day=2018-05-03/hour=10/log", "/shop/s10\n");
  pipehouse("web", "WAREHOUSE=ties", "DAY=2018-05-03", "SHOP_PATTERN=^/shop/(.*)");
  pipehouse("report", "WAREHOUSE=ties", "DAY=2018-05-03", "OUT=ties.html");
  return reading("ties.html", async (page) => {
    await pick(page, { hour: "09" });
    const shops = card(page, "web", "Requests per shop");
    assert.deepEqual(await cells(shops), [["top", "3"], ...tied.map((shop) => [shop, "2"])]);
    assert.equal(await shops.locator('[data-rank="2"]:visible').count(), 11);
    assert.equal((await cells(card(page, "web", "Rank by hour"))).length, 12);
    assert.match(await card(page, "web", "Rank by hour").innerText(), /19 more shops share rank 2/);
  });
});

test("a user's own subject shows its ADS tables, with small counts hidden", () => {
  const schema = "@about What was sold.\n@partition dt\n@suppress --count sales\nitem text\nsales integer\n";
  deliver("own/pipelines/shop/ods_sale.schema", "@partition dt\nitem text\n");
  deliver("own/pipelines/shop/ads_item.schema", schema);
  deliver(
    "own/pipelines/shop/ads_item.sh",
    'tsv-union --input-columns item "$@" | groupcount --by item --count sales | tsv-sort --by item\n',
  );
  deliver(
    "own/pipelines/shop/rules.mk",
    "# Build the sales.\nads_item/%: ods/ods_sale/%\n\t$(call build,shop/ads_item.sh)\n",
  );
  deliver("own/ods/ods_sale/dt=2021-06-01/a", `${"=tea\n".repeat(20)}silk\n`);
  pipehouse("shop", "WAREHOUSE=own", "DAY=2021-06-01");
  pipehouse("report", "WAREHOUSE=own", "DAY=2021-06-01", "OUT=own.html");
  return reading("own.html", async (page) => {
    const items = card(page, "subject-shop", "ads_item");
    assert.match(await items.textContent(), /What was sold\./);
    assert.deepEqual(await cells(items), [
      ["2021-06-01", "=tea", "20"],
      ["2021-06-01", "silk", "隐藏 hidden"],
    ]);
    assert.deepEqual((await savedTable(items)).rows[1], ["2021-06-01", "'=tea", "20", ""]);
  });
});
