// Choosing, sharing, downloading, and use by phone and by keyboard.
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { DEMO, assertTabsFit, card, openTab, pick, reading, roundedOn } = require("./reader.cjs");

const heading = (page) => page.textContent("#destination h2");

function chosen(page) {
  return page
    .locator("select")
    .evaluateAll((menus) => Object.fromEntries(menus.map((menu) => [menu.name, menu.value])));
}

test("a change of level goes to the place around and back, and a change of day keeps every choice", () =>
  reading(DEMO, async (page) => {
    await pick(page, { zone: "8330106", level: "city" });
    assert.match(await heading(page), /^浙江省 杭州市/);
    await pick(page, { level: "county", zone: "8341021" });
    for (const level of ["province", "city", "county"]) await pick(page, { level });
    assert.match(await heading(page), /^黄山市 歙县/);
    await pick(page, { level: "city" });

    await pick(page, { zone: "81101", method: "trips", hour: "15", scenic: "S3" });
    const before = await chosen(page);
    await pick(page, { day: "2018-04-27" });
    assert.deepEqual(await chosen(page), { ...before, day: "2018-04-27" });
    assert.deepEqual(roundedOn("ads_visitor_d", "2018-04-27", { zone_id: "81101" }), []);
    assert.match(await page.textContent("#destination"), /北京市 had no visitors on 2018-04-27/);
  }));

test("the address holds the view, through a reload, Back and another browser", async () => {
  let address, view;
  await reading(DEMO, async (page) => {
    await pick(page, { level: "city", zone: "83301", day: "2018-04-30", until: "2018-05-02" });
    [address, view] = [new URL(page.url()).hash, await page.textContent("main")];
    await page.reload();
    assert.equal(await page.textContent("main"), view);
    await pick(page, { zone: "83410" });
    await page.goBack();
    assert.equal(await page.textContent("main"), view);
  });
  await reading(DEMO + address, async (page) => {
    assert.match(await heading(page), /杭州市 .* 2018-04-30 – 2018-05-02$/);
    assert.equal(await page.textContent("main"), view);
  });
  await reading(`${DEMO}#day=2019-01-01`, async (page) =>
    assert.match(await page.textContent("#address"), /This report does not have day=2019-01-01/),
  );
});

test("an address opens on its place or its tab, and a tab goes into the address", () =>
  reading(`${DEMO}#level=city&zone=83410`, async (page) => {
    assert.match(await page.textContent("section:visible h2"), /黄山市/);
    assert.ok((await card(page, "destination", "Arrivals").boundingBox()).y < 450);
    await openTab(page, "mall");
    await page.reload();
    assert.match(await page.textContent("section:visible h2"), /Mall/);
    assert.equal(await page.locator("select:visible").count(), 2);
    await page.goBack();
    assert.match(await page.textContent("section:visible h2"), /黄山市/);
  }));

test("the menu of days has the holidays", () =>
  reading(`${DEMO}#zone=8341003`, async (page) => {
    await pick(page, { day: { label: "劳动节 Holiday 04-29 – 05-01" } });
    assert.match(page.url(), /#day=2018-04-29&until=2018-05-01&/);
    await pick(page, { day: "2018-04-28" });
    assert.match(await heading(page), /2018-04-28 周六 Sat$/);
  }));

test("at 1280 px the menus cover no heading, and Tab among them does not scroll", () =>
  reading(DEMO, async (page) => {
    await assertTabsFit(page);
    await openTab(page, "destination");
    await page.evaluate(() => scrollTo(0, 600));
    await page.keyboard.press("Escape");
    for (let i = 0; i < 4; i++) await page.keyboard.press("Tab");
    assert.deepEqual(await page.evaluate(() => [document.activeElement.name, scrollY]), ["zone", 600]);
  }));

test("at 390 px the menus stay in view, each target is 44 px, and nothing is too wide", () =>
  reading(
    DEMO,
    async (page) => {
      await pick(page, { day: "2018-04-27", until: "2018-05-03", level: "city", method: "trips" });
      await assertTabsFit(page);
      await openTab(page, "tourism");
      assert.equal(
        await page.evaluate(() => Object.keys(window.Chart.instances).length),
        await page.locator("canvas[width]").count(),
      );

      const small = await page
        .locator(":is(button, select, summary):visible")
        .evaluateAll((targets) =>
          targets
            .filter((target) => Math.min(target.offsetWidth, target.offsetHeight) < 44)
            .map((target) => target.outerHTML),
        );
      assert.deepEqual(small, []);
      await page.locator("footer").scrollIntoViewIfNeeded();
      const menus = await page.locator("#choices").boundingBox();
      assert.ok(menus.y === 0 && menus.height < 120, JSON.stringify(menus));
    },
    390,
  ));

test("the keyboard reaches a destination, and the menus again with one key", () =>
  reading(`${DEMO}#day=2018-05-01`, async (page) => {
    const focused = () => page.evaluate(() => document.activeElement.name || document.activeElement.id);
    await card(page, "tourism", "Tourists by city").getByRole("button", { name: "合肥市" }).press("Enter");
    assert.match(await heading(page), /合肥市/);
    assert.equal(await focused(), "destination");
    await page.keyboard.press("Escape");
    assert.equal(await focused(), "day");
    await page.keyboard.press("ArrowDown");
    assert.match(await heading(page), /合肥市 .* 2018-05-02/);
    assert.equal(await focused(), "day");
  }));

/** Runs in the page: the texts whose contrast with their ground is below 4.5 to 1, by WCAG 2. */
function faintTexts() {
  const brightness = (colour) => {
    const linear = (value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
    const [red, green, blue] = colour.match(/[\d.]+/g).map((value) => linear(value / 255));
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  };
  const ground = (element) => {
    const colour = getComputedStyle(element).backgroundColor;
    return colour === "rgba(0, 0, 0, 0)" ? ground(element.parentElement) : colour;
  };
  return [...document.querySelectorAll("body :not(script, option, svg *)")]
    .filter((element) => [...element.childNodes].some((node) => node.nodeValue?.trim()))
    .filter((element) => {
      const ratio = brightness(getComputedStyle(element).color) / brightness(ground(element));
      return Math.max(ratio, 1 / ratio) < 4.5;
    })
    .map((element) => element.outerHTML);
}

test("on a wide screen a chart keeps its shape, and every text has a contrast of 4.5 to 1", () =>
  reading(
    DEMO,
    async (page) => {
      await openTab(page, "growth");
      const shapes = await page
        .locator("canvas:visible")
        .evaluateAll((all) =>
          all.map((canvas) => [canvas.clientWidth / canvas.clientHeight, canvas.width / canvas.height]),
        );
      assert.ok(shapes.length > 4);
      for (const [shown, drawn] of shapes)
        assert.ok(shown < 2.5 && Math.abs(shown - drawn) < 0.02, `${shown} for ${drawn}`);
      assert.deepEqual(await page.evaluate(faintTexts), []);
    },
    2560,
  ));
