// Counties, cities and provinces: how they lie in each other, and their names. An id has two digits
// a level, after the carrier's 8 if it has that. See zones.sh for the rules.

/** @type {Record<string, Words>} */
const LEVELS = {
  county: ["区县", "County"],
  city: ["城市", "City"],
  province: ["省份", "Province"],
};

/** @type {Record<string, Words>} where visitors live, as seen from the zone that they are in */
const ORIGINS = {
  all: ["合计", "All"],
  city: ["市内", "Same city"],
  province: ["省内其他市", "Rest of province"],
  outside: ["省外", "Other provinces"],
  unknown: ["未知", "Unknown"],
};

const zoneNames = new Map(table("zones")?.map((row) => [row.adcode, row.name]));

/**
 * The six digits of GB/T 2260.
 * @param {string} id
 */
function adcodeOf(id) {
  return id.slice(id.length % 2).padEnd(6, "0");
}

/** @param {string} id */
function levelOf(id) {
  return ["province", "city", "county"][Math.floor(id.length / 2) - 1];
}

/**
 * True of a county that its province governs directly, and of the city that its digits suggest.
 * @param {string} id
 */
function isDirect(id) {
  return adcodeOf(id).slice(2, 4) === "90";
}

/**
 * The zone at that level in which a zone lies; the zone itself, if it is as large.
 * @param {string} id
 * @param {string} level
 */
function zoneAround(id, level) {
  const province = id.slice(0, 2 + (id.length % 2));
  if (level === "province") return province;
  if (level === "county" || levelOf(id) !== "county" || isDirect(id)) return id;
  return /^(11|12|31|50)/.test(adcodeOf(id)) ? `${province}01` : id.slice(0, -2);
}

/**
 * @param {string} id
 * @param {string} zone
 */
function liesIn(id, zone) {
  return zoneAround(id, levelOf(zone)) === zone;
}

/**
 * A zone's name, or else its official code.
 * @param {string} id
 * @returns {string}
 */
function zoneName(id) {
  if (levelOf(id) === "city" && isDirect(id)) return `${zoneName(zoneAround(id, "province"))}直辖县`;
  return zoneNames.get(adcodeOf(id)) ?? adcodeOf(id);
}

/**
 * The name of what a zone lies in, if that says more than its own.
 * @param {string} id
 */
function parentName(id) {
  const names = ["city", "province"].map((level) => zoneNames.get(adcodeOf(zoneAround(id, level))));
  return names.find((name) => name && name !== zoneName(id)) ?? "";
}

/** @param {string} id */
function zoneLabel(id) {
  return html("span", {}, zoneName(id), " ", html("small", {}, parentName(id)));
}
