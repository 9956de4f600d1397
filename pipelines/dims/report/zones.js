// Counties, cities and provinces, and their names in the region dimension.

/** @type {Record<string, Words>} */
const LEVELS = {
  county: ["区县", "County"],
  city: ["城市", "City"],
  province: ["省份", "Province"],
};

/** @type {Map<string, Row>} */
const regions = new Map();

/**
 * The six digits of GB/T 2260. Those of a zone come in pairs, so an odd one is the carrier's 8.
 * @param {string} id
 */
function regionCode(id) {
  return id
    .slice(id.length % 2)
    .padEnd(6, "0")
    .slice(0, 6);
}

/**
 * @param {string} level
 * @param {string} id
 */
function region(level, id) {
  if (!regions.size)
    for (const each of Object.keys(LEVELS))
      for (const row of table(`dim_location_${each}`) ?? []) regions.set(each + regionCode(row.id ?? ""), row);
  return regions.get(level + regionCode(id));
}

/**
 * A zone's name, or else its id.
 * @param {string} level
 * @param {string} id
 */
function zoneName(level, id) {
  const row = region(level, id);
  // The dimension may call a municipality's one city 市辖区, "its districts".
  return (row?.[level] === "市辖区" ? row.province : row?.[level]) ?? id;
}

/**
 * The name of what a zone lies in, if that says more than its own.
 * @param {string} level
 * @param {string} id
 */
function zoneParent(level, id) {
  const row = region(level, id);
  const parent = level === "county" && row?.city !== "市辖区" ? row?.city : row?.province;
  return parent && parent !== zoneName(level, id) ? parent : "";
}

/**
 * @param {string} county
 * @param {string} level
 * @param {string} zone
 */
function liesIn(county, level, zone) {
  // A municipality is one city, whatever the middle digits of its counties.
  const isMunicipality = level === "city" && /^(11|12|31|50)/.test(regionCode(zone));
  return county.startsWith(isMunicipality ? zone.slice(0, -2) : zone);
}
