// What a reader takes away: tables and pictures.
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { DAYS, DEMO, card, headline, openTab, pick, reading, roundedOn, saved, savedTable } = require("./reader.cjs");

const HOLIDAY = `${DEMO}#level=city&zone=83410&day=2018-04-29&until=2018-05-01`;

test("a download holds the place and the days that its name and caption say", () =>
  reading(HOLIDAY, async (page) => {
    const tourists = (day) =>
      roundedOn("ads_city_tourist_d", day, { d_city_id: "83410", indicator: "total" })[0].tourist_cnt;
    for (const [until, days] of [
      ["2018-05-01", DAYS.slice(2, 5)],
      ["", DAYS],
    ]) {
      await pick(page, { until });
      const { name, rows, notes } = await savedTable(card(page, "destination", "Visitors by day"));
      assert.match(name, new RegExp(`Visitors_by_day.*黄山市.*${days[0]}_${days.at(-1)}\\.csv$`));
      assert.match(notes, new RegExp(`黄山市.*${days[0]} – ${days.at(-1)}.*Trips overcount.*rounded to 5`, "s"));
      assert.deepEqual(
        rows.map((row) => row.slice(0, 2)),
        [["日期 Day", "游客 Tourists"], ...days.map((day) => [day, tourists(day)])],
      );
    }
  }));

test("headlines and maps are tables too, a ranking keeps its rank, and a mark has its own column", () =>
  reading(HOLIDAY, async (page) => {
    const { rows } = await savedTable(card(page, "destination", "Headlines"));
    assert.deepEqual(rows[2].slice(0, 2), ["到访人次 Arrivals", await headline(page, "destination", "Arrivals")]);
    const squares = await savedTable(card(page, "destination", "Where tourists stayed"));
    assert.equal(squares.rows.length - 1, await page.locator("#destination .map rect").count());

    await openTab(page, "tourism");
    await pick(page, { day: "2018-04-27" });
    const ranking = (await savedTable(card(page, "tourism", "Tourists by city"))).rows;
    assert.deepEqual(ranking[0], ["名次 Rank", "名称 Name", "游客 Tourists", "游客 Tourists 标记 Mark"]);
    assert.match(ranking[1].join(), /^1,[^,]+,\d+,$/);
    assert.match(ranking.at(-1).join(), /^,[^,]+,,隐藏 hidden$/);
    assert.deepEqual((await savedTable(card(page, "tourism", "Where visitors went"))).rows.slice(1), ranking.slice(1));
  }));

test("Copy gives the table, and says Copied for a moment", () =>
  reading(HOLIDAY, async (page) => {
    const days = card(page, "destination", "Visitors by day");
    const { rows } = await savedTable(days);
    await days.getByText("Copy").click();
    await days.getByText("Copied").waitFor();
    const copied = await page.evaluate(() => navigator.clipboard.readText());
    assert.equal(copied.split(/\r?\n/)[1], rows[1].join("\t"));
    await days.getByText("Copy").waitFor();
  }));

/** Runs in the page: whether a PNG is opaque, and has dark text at its top and that colour somewhere. */
async function inspect([base64, colour]) {
  const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt())]));
  const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
  pen.drawImage(image, 0, 0);
  const { data } = pen.getImageData(0, 0, image.width, image.height);
  return {
    isOpaque: data.every((value, i) => i % 4 < 3 || value === 255),
    hasTitle: data.slice(0, 4 * image.width * 64).some((value) => value < 100),
    hasColour: data.some((_, i) => i % 4 === 0 && colour.every((value, n) => data[i + n] === value)),
  };
}

test("charts, bars, maps and headlines are saved as pictures with a title", () =>
  reading(HOLIDAY, async (page) => {
    const [blue, orange, border] = [
      [31, 111, 178],
      [173, 71, 16],
      [223, 228, 234],
    ];
    for (const [title, colour] of Object.entries({
      "Visitors by day": orange,
      Age: blue,
      "Where tourists stayed": [253, 232, 205],
      Headlines: border,
    })) {
      const { bytes } = await saved(card(page, "destination", title), "PNG");
      const found = await page.evaluate(inspect, [bytes.toString("base64"), colour]);
      assert.deepEqual(found, { isOpaque: true, hasTitle: true, hasColour: true }, title);
    }
  }));
