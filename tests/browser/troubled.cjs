// A warehouse with a missing feed, a failed hour, a failed second delivery and pruned days.
const assert = require("node:assert/strict");
const { test } = require("node:test");
const {
  assertTabsFit,
  card,
  cells,
  deliver,
  headline,
  openTab,
  pick,
  pipehouse,
  reading,
  savedTable,
  travellers,
} = require("./reader.cjs");

const run = (target, ...settings) => pipehouse(target, "WAREHOUSE=troubled", ...settings);
const raw = (file, text) => deliver(`troubled/ods/${file}`, text);

function build() {
  for (const day of ["02", "03", "04"]) {
    travellers("troubled", `p${day}`, 30, [[["420106", "114300030550040"], "08", "20"]], "b", `201805${day}`);
    raw(`ods_start_log/dt=2018-05-${day}/a`, `{"mid":"${day}"}\n`);
    raw(`ods_web_log/day=2018-05-${day}/hour=09/a`, "/shop/tea\n");
    const payment = `${day}\tx\t1\tu${day}\ty\t61237036.80\ttea\talipay\t2018-05-${day} 10:00:00\n`;
    if (day !== "03") raw(`ods_payment_info/dt=2018-05-${day}/a`, payment);
  }
  run("backfill", "FROM=2018-05-02", "TO=2018-05-04", "ALLOW_MISSING=1");
  raw("ods_web_log/day=2018-05-04/hour=10/a", "/shop/tea\n".repeat(99) + "no path\n".repeat(900));
  assert.throws(() => run("web", "DAY=2018-05-04"), /were rejected/);
  raw("ods_start_log/dt=2018-05-04/late", "{\n".repeat(9));
  assert.throws(() => run("mall", "DAY=2018-05-04", "ALLOW_MISSING=1"), /were rejected/);
  run("prune", "DAY=2018-05-04", "KEEP_RAW_DAYS=1", "KEEP_DETAIL_DAYS=1");
  run("report", "FROM=2018-05-02", "TO=2018-05-04", "OUT=troubled.html");
}

test("in a troubled warehouse", async (troubled) => {
  build();

  await troubled.test("the worst day is named, and a table that failed comes first with its counts and reasons", () =>
    reading("troubled.html#tab=quality&day=2018-05-02", async (page) => {
      await card(page, "quality", "Rejects by day").getByRole("button", { name: "2018-05-04 (909)" }).click();
      const [hour, again] = await cells(card(page, "quality", "Rows per table"));
      assert.deepEqual(hour.slice(1, 6), ["未构建 not built", "1,000", "1", "900", "90.0%"]);
      assert.match(hour[6], /不是路径 .*is not a path.* \(900\).*拒收的行过多.*were rejected/);
      assert.match(again.join(), /^dwd_start_log,已过期 stale,.*,9,.*JSON 不完整 .*\(9\)/);
      assert.match((await savedTable(card(page, "quality", "Rows per table"))).notes, /ods_payment_info/);
    }),
  );

  await troubled.test("a sum that lacks a day keeps its sign and its standing in a download", () =>
    reading("troubled.html#tab=growth&day=2018-05-02&until=2018-05-04", async (page) => {
      assert.equal(await headline(page, "growth", "Payments"), "≥\u00a0122,474,073.60");
      const { rows, notes } = await savedTable(card(page, "growth", "Headlines").last());
      assert.deepEqual(rows[3].slice(0, 3), ["支付金额 Payments", "122474073.60", "≥"]);
      assert.match(notes, /Incomplete, .*: 2018-05-03/);
    }),
  );

  await troubled.test("an incomplete day is marked in its chart, and its cause is given in Chinese too", () =>
    reading("troubled.html#tab=growth", async (page) => {
      assert.match(await card(page, "growth", "Sales by day").innerText(), /! 数据不全 incomplete/);
      assert.match(await page.innerText("#growth"), /数据不完整.*：2018-05-03（缺少数据源）/);
    }),
  );

  await troubled.test("pruning is no trouble, and the rejects of a pruned day are not taken for none", () =>
    reading("troubled.html#tab=quality&day=2018-05-02", async (page) => {
      const accounts = card(page, "quality", "Rows per table");
      assert.doesNotMatch(await accounts.textContent(), /is gone|no raw data left|in trouble/);
      assert.equal((await cells(card(page, "quality", "Rejects by day")))[0][1], "≥\u00a00");
      await pick(page, { until: "2018-05-04" });
      const [, second] = await cells(accounts);
      assert.deepEqual([second[0], second[4]], ["dwd_start_log", "≥\u00a09"]);
    }),
  );

  await troubled.test("the bulletin warns of a short history, and a map of the days that it lacks", () =>
    reading("troubled.html#zone=420106&day=2018-05-02&until=2018-05-04", async (page) => {
      assert.match(await page.textContent("#bulletin"), /Trips overcount/);
      assert.match(await card(page, "destination", "Where tourists stayed").innerText(), /Without 2018-05-02, whose/);
    }),
  );

  await troubled.test("a pruned day keeps its figures, and what is empty says so", () =>
    reading("troubled.html#zone=420106&day=2018-05-02", async (page) => {
      assert.equal(await headline(page, "destination", "Tourists"), "30");
      assert.match(await card(page, "destination", "Where tourists stayed").innerText(), /not in the warehouse/);
      const states = new Map(await cells(card(page, "quality", "Rows per table")));
      assert.equal(states.get("dwm_staypoint_msk_d"), "已删除 deleted");
      await openTab(page, "bulletin");
      await pick(page, { origin: "city" });
      assert.match(
        await card(page, "bulletin", "Every county, origin: Same city").innerText(),
        /nothing for this selection/,
      );
    }),
  );

  await troubled.test("without borders, a place is a circle with its rank", () =>
    reading("troubled.html#day=2018-05-04", async (page) => {
      assert.deepEqual(await page.locator("#tourism .name").allTextContents(), ["1 420106"]);
      await page.click('circle[data-zone="420106"]');
      assert.match(await page.textContent("section:visible h2"), /code 420106/);
    }),
  );

  await troubled.test("every tab fits a phone, with amounts of a hundred million", () =>
    reading("troubled.html#day=2018-05-02&until=2018-05-04", assertTabsFit, 390),
  );
});
