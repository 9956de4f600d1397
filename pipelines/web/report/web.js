// The section on the shops: their ranking in the chosen days, and in each hour.

const SHOPS_SHOWN = 12;

/** @typedef {{shop: string | null, count: Count, rank?: number}} Shop */

/**
 * The page has only each day's first shops. One that a day leaves out has at least the sum of the other days.
 * @param {string[]} days
 * @param {string} hour or "all"
 * @returns {Shop[]}
 */
function rankedShops(days, hour) {
  const lists = days.map((day) => rowsOf("ads_web_log", [day], { hour }));
  const cut = lists.filter((rows) => total(rows, "left_out").shown).map((rows) => groups(rows, "shop"));
  const shops = periodTotals("ads_web_log", days, "shop", "count", { hour }).map(({ value, count }) => ({
    shop: value,
    count: { ...count, partial: count.partial || cut.some((list) => !list.has(value)) },
  }));
  return withRanks(shops);
}

/**
 * Says how many shops tie with the last of those that are listed.
 * @param {Shop[]} shops
 * @param {number} listed
 * @param {number} uncarried how many more tie with the last shop that the page has
 */
function tieNote(shops, listed, uncarried) {
  const rank = shops[Math.min(listed, shops.length) - 1]?.rank;
  const tied =
    shops.slice(listed).filter((shop) => shop.rank === rank).length +
    (shops[shops.length - 1]?.rank === rank ? uncarried : 0);
  return tied
    ? note([`另有 ${tied} 家并列第 ${rank} 名，未列出。`, `${tied} more shops share rank ${rank}, and are not listed.`])
    : "";
}

/**
 * @param {string[]} days
 * @param {string} hour
 */
function uncarriedTies(days, hour) {
  return days.length > 1 ? 0 : total(rowsOf("ads_web_log", days, { hour }), "tied").shown;
}

/** @param {string[]} days */
function hoursOf(days) {
  return [...groups(rowsOf("ads_web_log", days), "hour").keys()]
    .map(String)
    .filter((hour) => hour !== "all")
    .sort();
}

/** @param {View} view */
function shopCard({ days, hour }) {
  const wanted = hour || "all";
  const shops = rankedShops(days, wanted);
  const list = shops.map(({ shop, count, rank }) => ({ label: html("bdi", {}, shop ?? ""), count, rank }));
  return card(
    ["店铺请求数", "Requests per shop"],
    menuControl("hour"),
    hour ? tag([`${hour}:00–${hour}:59`, ""]) : "",
    bars(["请求数", "Requests"], list, SHOPS_SHOWN),
    tieNote(shops, shops.length, uncarriedTies(days, wanted)),
  );
}

/** @param {View} view */
function rankCard({ days }) {
  const hours = hoursOf(days);
  const hourly = hours.map((hour) => rankedShops(days, hour));
  const shops = rankedShops(days, "all");
  const rows = shops.slice(0, SHOPS_SHOWN).map(({ shop, rank }) => [
    rankedLabel(html("bdi", {}, shop ?? ""), rank),
    ...hourly.map((ranking) => {
      const found = ranking.find((each) => each.shop === shop);
      if (!found) return numeral("", "·");
      return filled(numeral(String(found.rank)), { class: `rank-${found.rank}`, title: countText(found.count) }, []);
    }),
  ]);
  return card(
    ["每小时名次", "Rank by hour"],
    sheet("ranks", [both(["店铺", "Shop"]), ...hours], rows),
    tieNote(shops, SHOPS_SHOWN, uncarriedTies(days, "all")),
    note([
      "请求数相同者名次相同；圆点表示不在该小时的前 20 家。",
      "Equal counts share a rank. A dot is a shop outside the hour's first 20.",
    ]),
    days.length > 1
      ? note(["多日名次按每日前 20 家之和计算。", "Several days are ranked by the sums of each day's first 20."])
      : "",
  );
}

addSection({
  id: "web",
  title: ["店铺", "Shops"],
  order: 70,
  tables: ["ads_web_log"],
  menus: ["hour"],
  draw: (view) => [grid("wide-right", [shopCard(view), rankCard(view)])],
});

addMenu({
  name: "hour",
  title: ["时段", "Hour"],
  tab: "web",
  inline: true,
  options: () => [["", "全天 All day"], ...hoursOf(reportDays()).map((hour) => [hour, `${hour}:00`])],
});
