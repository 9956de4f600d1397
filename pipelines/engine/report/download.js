// Ways to take a card out of the page. The files are made here, so they need no server.

const COPIED_MS = 2000;

/**
 * Text stays text, by the rules of tsv-export(1).
 * @param {string} text
 */
function textField(text) {
  if (/^[\t\r\n]|^\s*[-=+@－＝＋＠]/.test(text)) return `'${text}`;
  return /^[-+./: E\d]{1,255}$/.test(text) && /\d/.test(text) ? `="${text}"` : text;
}

/** @param {Node | null | undefined} node */
function textOf(node) {
  return node?.textContent?.replaceAll("\u00a0", " ").replace(/ $/, "") ?? "";
}

/**
 * @param {Element} within
 * @param {string} name
 */
function dataOf(within, name) {
  return within.querySelector(`[data-${name}]`)?.getAttribute(`data-${name}`) ?? undefined;
}

/**
 * What a card shows, and for which place and days. It may have other days than its section.
 * @param {Element} from
 */
function captionOf(from) {
  const heading = from.closest("section")?.querySelector("h2");
  const period = from.querySelector(".period") ?? heading?.querySelector(".period");
  return [from.querySelector("h3"), heading?.firstChild, period, ...from.querySelectorAll(":scope > .tag")].map(textOf);
}

/**
 * What the page says around a card, and must stay beside its figures wherever they go.
 * @param {Element} from
 */
function remarksOf(from) {
  const around = from.closest("section")?.querySelectorAll(":scope > :is(.notice, .note)") ?? [];
  const remarks = [...document.querySelectorAll("main > .notice"), ...around].map(textOf);
  return from.closest("[data-rounded]") ? [...remarks, ROUNDED.join(" ")] : remarks;
}

/**
 * The columns of a card's tables, also the rows that are folded away. Ranks and marks get their own.
 * @param {Element} from
 */
function columnsOf(from) {
  const rows = [...from.querySelectorAll("tr:has([scope=row])")];
  const cells = rows.map((row) => row.querySelectorAll("th, td:not(.drawing)"));
  /** @type {(heading: string, fields: (string | undefined)[]) => string[][]} */
  const ifAny = (heading, fields) =>
    fields.some(Boolean) ? [[textField(heading), ...fields.map((field) => field ?? "")]] : [];
  const columns = [...(from.querySelector("thead tr")?.children ?? [])].map(textOf).flatMap((heading, i) => [
    [textField(heading), ...cells.map((row) => dataOf(row[i], "plain") ?? textField(textOf(row[i])))],
    ...ifAny(
      `${heading} 标记 Mark`,
      cells.map((row) => dataOf(row[i], "mark")),
    ),
  ]);
  return [
    ...ifAny(
      "名次 Rank",
      rows.map((row) => dataOf(row, "rank")),
    ),
    ...columns,
  ];
}

/**
 * A card's table, and after an empty row its caption and notes.
 * @param {Element} from
 * @param {string} separator
 */
function tableText(from, separator) {
  const quoted = (/** @type {string} */ field) =>
    /[",;\t\r\n]/.test(field) ? `"${field.replaceAll('"', '""')}"` : field;
  const columns = columnsOf(from);
  const rows = columns[0].map((_, i) => columns.map((column) => column[i]));
  const notes = [...from.querySelectorAll(":scope > .note, .atlas > .note")].map(textOf);
  const remarks = ["", captionOf(from).join(" · "), ...notes, ...remarksOf(from)];
  for (const remark of remarks) rows.push(columns.map((_, i) => (i ? "" : textField(remark))));
  return rows.map((fields) => `${fields.map(quoted).join(separator)}\r\n`).join("");
}

/**
 * A copy of a card that can stand alone.
 * @param {Element} from
 */
function standingAlone(from) {
  const copy = /** @type {HTMLElement} */ (from.cloneNode(true));
  const [, place, period] = captionOf(from);
  copy.querySelector(".period")?.remove();
  copy.querySelector("h3")?.after(html("p", { class: "period" }, withDates(`${place} · ${period}`)));
  const canvas = from.querySelector("canvas");
  if (canvas)
    copy.querySelector("canvas")?.replaceWith(html("img", { src: canvas.toDataURL(), style: canvas.style.cssText }));
  copy.append(...remarksOf(from).map((remark) => html("p", { class: "note" }, withDates(remark))));
  return html("div", { class: "picture", style: `width: ${from.clientWidth + 2}px` }, copy);
}

/**
 * A card as a PNG. The browser draws it from an SVG that is as wide as the page, so that the same styles hold.
 * @param {Element} from
 */
async function savePicture(from) {
  const copy = document.body.appendChild(standingAlone(from));
  const { offsetWidth: width, offsetHeight: height } = copy;
  copy.remove();
  const content = [pagePart("style"), copy].map((part) => new XMLSerializer().serializeToString(part)).join("");
  const drawing = `<svg xmlns="http://www.w3.org/2000/svg" width="${innerWidth}" height="${height}">
    <foreignObject width="100%" height="100%">${content}</foreignObject></svg>`;
  const image = html("img", { src: `data:image/svg+xml,${encodeURIComponent(drawing)}` });
  await image.decode();
  const canvas = html("canvas", { width: 2 * width, height: 2 * height });
  canvas.getContext("2d")?.drawImage(image, 0, 0, 2 * innerWidth, 2 * height);
  canvas.toBlob((png) => png && saveFile(from, "png", png));
}

/**
 * @param {Element} from
 * @param {string} extension
 * @param {Blob} content
 */
function saveFile(from, extension, content) {
  const [title, place, period, ...tags] = captionOf(from).map((part) => part.replace(/[^\p{L}\p{N}-]+/gu, "_"));
  const name = [title.slice(0, 50), place.slice(0, 40), period, ...tags].join("_");
  const address = URL.createObjectURL(content);
  html("a", { href: address, download: `${name.slice(0, 120)}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60e3);
}

/**
 * @param {Element} from
 * @param {HTMLButtonElement} pressed
 */
async function copyTable(from, pressed) {
  pressed.textContent = await navigator.clipboard.writeText(tableText(from, "\t")).then(
    () => "已复制 Copied",
    () => "无法复制 Not allowed",
  );
  setTimeout(() => pressed.replaceChildren("复制 Copy"), COPIED_MS);
}

/** @param {Element} from a card */
function downloadButtons(from) {
  if (!from.querySelector("table")) return "";
  // Excel takes a file for UTF-8 only if it begins with this mark.
  const csv = () => new Blob(["\ufeff", tableText(from, ",")], { type: "text/csv" });
  return html(
    "div",
    { class: "downloads" },
    navigator.clipboard ? button("复制 Copy", (pressed) => copyTable(from, pressed)) : "",
    button("下载 CSV", () => saveFile(from, "csv", csv())),
    from.querySelector("canvas, svg, .bars, .tile") ? button("图片 PNG", () => savePicture(from)) : "",
  );
}
