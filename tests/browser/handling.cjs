// Choosing, sharing, downloading, and use by phone and by keyboard.
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { DAYS, DEMO, card, pick, reading, saved, roundedOn } = require("./reader.cjs");

const heading = (page) => page.textContent("#destination h2");

function chosen(page) {
  return page
    .locator("select")
    .evaluateAll((menus) => Object.fromEntries(menus.map((menu) => [menu.name, menu.value])));
}

test("a change of level goes to the place around, and a change of day keeps every choice", () =>
  reading(DEMO, async (page) => {
    await pick(page, { zone: "8330106", level: "city" });
    assert.match(await heading(page), /^浙江省 杭州市/);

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

test("a table can be copied and downloaded, and a saved chart has a title and a white ground", () =>
  reading(`${DEMO}#level=city&zone=83410&day=2018-05-01`, async (page) => {
    const days = card(page, "destination", "Visitors by day");
    const [first] = roundedOn("ads_city_tourist_d", DAYS[0], { d_city_id: "83410", indicator: "total" });
    const csv = await saved(days, "CSV");
    const lines = csv.bytes.toString().split("\r\n");
    assert.match(csv.name, /Visitors_by_day.*黄山市.*2018-05-01.*\.csv$/);
    assert.equal(lines[0], "\ufeff日期 Day,游客 Tourists,到访人次 Arrivals,过夜人次 Nights");
    assert.ok(lines[1].startsWith(`04-27 周五 Fri,${first.tourist_cnt},`));
    assert.equal(lines.filter((line) => /^\d\d-\d\d /.test(line)).length, DAYS.length);

    await days.getByText("Copy").click();
    await days.getByText("Copied").waitFor();
    const copied = await page.evaluate(() => navigator.clipboard.readText());
    assert.equal(copied.split(/\r?\n/)[1], lines[1].replaceAll(",", "\t"));

    const png = await saved(days, "PNG");
    const picture = await page.evaluate(
      async (bytes) => {
        const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
        const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
        pen.drawImage(image, 0, 0);
        const { data } = pen.getImageData(0, 0, image.width, image.height);
        return {
          corner: [...data.slice(0, 4)],
          isOpaque: data.every((value, i) => i % 4 < 3 || value === 255),
          hasTitle: data.slice(0, 4 * image.width * 64).some((value) => value < 100),
        };
      },
      [...png.bytes],
    );
    assert.deepEqual(picture, { corner: [255, 255, 255, 255], isOpaque: true, hasTitle: true });
  }));

test("at 390 px the menus stay in view, each target is 44 px, and nothing is too wide", () =>
  reading(
    DEMO,
    async (page) => {
      for (const choices of [
        { level: "province", day: "2018-04-27" },
        { level: "city", method: "trips" },
        { until: "2018-05-03" },
      ]) {
        await pick(page, choices);
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
        assert.doesNotMatch(await page.locator("main").innerHTML(), /NaN|undefined|null/);
      }
      assert.equal(
        await page.evaluate(() => Object.keys(window.Chart.instances).length),
        await page.locator("canvas").count(),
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
    await page.locator("#quality").getByText("Menus").press("Enter");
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
      const shapes = await page
        .locator("canvas")
        .evaluateAll((all) =>
          all.map((canvas) => [canvas.clientWidth / canvas.clientHeight, canvas.width / canvas.height]),
        );
      assert.ok(shapes.length > 5);
      for (const [shown, drawn] of shapes)
        assert.ok(shown < 2.5 && Math.abs(shown - drawn) < 0.02, `${shown} for ${drawn}`);
      assert.deepEqual(await page.evaluate(faintTexts), []);
    },
    2560,
  ));
