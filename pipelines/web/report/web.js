// The section on the shops: their ranking in the day and in each hour.

const SHOPS_SHOWN = 12;

/** @param {Row[]} rows */
function shopBars(rows) {
  const list = rows.map((row) => ({
    label: html("span", {}, html("small", {}, `${row.rank} `), html("bdi", {}, row.shop ?? "")),
    count: total([row], "count"),
  }));
  return bars(list, SHOPS_SHOWN);
}

/**
 * The ranking of the day, or of an hour that the reader picks.
 * @param {Row[]} daily
 * @param {Map<string | null, Row[]>} hours
 */
function shopCard(daily, hours) {
  const ranking = html("div", {}, shopBars(daily));
  const choice = html(
    "select",
    { name: "hour" },
    new Option("全天 All day", ""),
    [...hours.keys()].map((hour) => new Option(`${hour}:00`, String(hour))),
  );
  choice.addEventListener("change", () => ranking.replaceChildren(...shopBars(hours.get(choice.value) ?? daily)));
  return card(
    ["店铺请求数", "Requests per shop"],
    html("label", { class: "hour" }, both(["时段", "Hour"]), choice),
    ranking,
  );
}

/**
 * @param {Row[]} daily
 * @param {Map<string | null, Row[]>} hours
 */
function rankCard(daily, hours) {
  const rows = daily.slice(0, SHOPS_SHOWN).map(({ shop }) => [
    html("bdi", {}, shop ?? ""),
    ...[...hours.values()].map((shops) => {
      const row = shops.find((each) => each.shop === shop);
      return row
        ? html("span", { class: `rank-${row.rank}`, title: String(row.count) }, String(row.rank))
        : html("span", {}, "·");
    }),
  ]);
  return card(
    ["每小时名次", "Rank by hour"],
    sheet("ranks", ["", ...[...hours.keys()].map(String)], rows),
    note([
      "请求数相同者名次相同；圆点表示不在该小时的前 20 家。",
      "Equal counts share a rank. A dot is a shop outside the hour's first 20.",
    ]),
  );
}

/** @param {string} day */
function webSection(day) {
  const title = heading(["店铺排行", "Shop ranking"], day);
  const [daily, hourly] = [table("shops_of_day", day), table("shops_of_hour", day)];
  if (!daily || !hourly) return [title, notBuilt("web", day)];
  const hours = groups(hourly, "hour");
  return [title, ...staleNotices(/^ads_web_log$/), grid("shops", [shopCard(daily, hours), rankCard(daily, hours)])];
}

addSection({ id: "web", title: ["店铺", "Shops"], order: 60, draw: ({ day }) => webSection(day) });
