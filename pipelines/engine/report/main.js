// Ties the sections to what the reader chooses.
import { discardCharts } from "./scripts/charts.js";
import { chosenDays, dayInFull } from "./scripts/days.js";
import { destinationSection } from "./scripts/destination.js";
import { note, notice } from "./scripts/elements.js";
import { mallSection } from "./scripts/mall.js";
import { METHODS, destinations, headcount } from "./scripts/methods.js";
import { qualitySection } from "./scripts/quality.js";
import { about } from "./scripts/tables.js";
import { tourismSection } from "./scripts/tourism.js";
import { webSection } from "./scripts/web.js";
import { LEVELS, zoneName, zoneParent } from "./scripts/zones.js";

/** @typedef {import("./scripts/methods.js").View} View */

/**
 * @param {string} selector
 * @param {import("./scripts/elements.js").Part[]} parts
 */
function show(selector, parts) {
  const place = /** @type {Element} */ (document.querySelector(selector));
  discardCharts(place);
  place.replaceChildren(...parts);
}

/** @param {keyof View} name */
function menu(name) {
  return /** @type {HTMLSelectElement} */ (document.querySelector(`#choices [name=${name}]`));
}

/**
 * Fills a menu, and picks the wanted value if it is among them.
 * @param {keyof View} name
 * @param {string[]} values
 * @param {(value: string) => string} label
 * @param {string} [wanted]
 */
function offer(name, values, label, wanted) {
  menu(name).replaceChildren(...values.map((value) => new Option(label(value), value, false, value === wanted)));
  menu(name).disabled = !values.length;
}

/** @returns {View} */
function currentView() {
  return { day: menu("day").value, method: menu("method").value, level: menu("level").value, zone: menu("zone").value };
}

/** @param {string} zone the destination to show, if the day and level have it; else the first is */
function showTourism(zone) {
  const { level } = currentView();
  const ids = destinations(currentView()).map(({ id }) => id);
  offer("zone", ids, (id) => `${zoneName(level, id)} ${zoneParent(level, id)}`.trim(), zone);
  show("#tourism", tourismSection(currentView()));
  show("#destination", destinationSection(currentView()));
}

function showDay() {
  const { day, zone } = currentView();
  showTourism(zone);
  show("#mall", mallSection(day));
  show("#web", webSection(day));
  show("#quality", qualitySection(day));
}

/** The day with the most tourists, or the last of those that tie. */
function busiestDay() {
  /** @param {string} day */
  const tourists = (day) => headcount({ day, method: "tour", level: "county", zone: "" })?.shown ?? -1;
  return chosenDays().reduce((best, day) => (tourists(day) >= tourists(best) ? day : best));
}

function showFrame() {
  const period = about("FROM") === about("TO") ? about("TO") : `${about("FROM")} – ${about("TO")}`;
  const exact = about("SUPPRESS") === "0";
  document.title += ` ${period}`;
  show("#period", [period]);
  if (exact)
    document
      .querySelector("main")
      ?.prepend(
        notice([
          "本报告未隐藏小数值，可能识别出个人，请勿外传。",
          "Small counts are not hidden (SUPPRESS=0) and may identify people. Do not pass this file on.",
        ]),
      );
  show("footer", [
    exact
      ? ""
      : note([
          `隐藏：旅游数据中 1 至 ${about("SUPPRESS_UP_TO")} 人的计数，以及可据以推算出它们的计数，均不在本文件中。≥ 表示合计不含隐藏部分。`,
          `Hidden: tourism counts of 1 to ${about("SUPPRESS_UP_TO")} people, and others that would give them away, are not in this file. ≥ marks a sum without its hidden parts.`,
        ]),
    note([`由 pipehouse ${about("PIPEHOUSE_VERSION")} 生成。`, "See pipehouse-report(7)."]),
  ]);
}

showFrame();
offer("day", chosenDays(), dayInFull, busiestDay());
offer("method", Object.keys(METHODS), (method) => `${METHODS[method].name.join(" ")} (${method})`);
offer("level", Object.keys(LEVELS), (level) => LEVELS[level].join(" "));
if (!headcount(currentView()) && headcount({ ...currentView(), method: "trips" })) menu("method").value = "trips";
showDay();

menu("day").addEventListener("change", showDay);
for (const name of /** @type {const} */ (["method", "level", "zone"]))
  menu(name).addEventListener("change", () => showTourism(menu("zone").value));

document.addEventListener("click", ({ target }) => {
  const picked = target instanceof Element && target.closest("[data-zone]");
  if (!picked) return;
  menu("level").value = picked.getAttribute("data-level") ?? "";
  showTourism(picked.getAttribute("data-zone") ?? "");
  document.getElementById("destination")?.focus({ preventScroll: true });
  document.getElementById("destination")?.scrollIntoView();
});
