// Ways to take a card out of the page. The files are made here, so they need no server.

/**
 * A cell as a spreadsheet should read it. Text stays text, by the rules of tsv-export(1).
 * @param {HTMLTableCellElement} cell
 */
function spreadsheetField(cell) {
  const number = cell.querySelector("[data-number]")?.getAttribute("data-number");
  if (number) return number;
  const text = cell.textContent?.replaceAll("\u00a0", " ").replace(/ $/, "") ?? "";
  if (/^[\t\r\n]|^\s*[-=+@－＝＋＠]/.test(text)) return `'${text}`;
  return /^[-+./: E\d]{1,255}$/.test(text) && /\d/.test(text) ? `="${text}"` : text;
}

/**
 * What must stay beside a card's figures, wherever they go.
 * @param {Element} from
 */
function remarksOf(from) {
  const doubts = [...(from.closest("section")?.querySelectorAll(".doubt") ?? [])].map((each) => each.textContent ?? "");
  return from.closest("[data-rounded]") ? [...doubts, ROUNDED.join(" ")] : doubts;
}

/**
 * All rows of a card's tables, also those that are folded away, and then its remarks.
 * @param {Element} from
 * @param {string} separator
 */
function tableText(from, separator) {
  const quoted = (/** @type {string} */ field) =>
    /[",;\t\r\n]/.test(field) ? `"${field.replaceAll('"', '""')}"` : field;
  // A folded table goes on from the one before it, so its headings would be repeated.
  const rows = [...from.querySelectorAll("tr")]
    .filter((row, i) => !i || !row.closest("thead"))
    .map((row) => [...row.cells].filter((cell) => !cell.matches(".drawing")).map(spreadsheetField));
  const remarks = remarksOf(from).map((remark) => rows[0].map((_, i) => (i ? "" : remark)));
  return [...rows, ...remarks].map((fields) => `${fields.map(quoted).join(separator)}\r\n`).join("");
}

/**
 * What a card shows, and for which place and days.
 * @param {Element} from
 */
function captionOf(from) {
  const parts = [from.querySelector("h3"), from.closest("section")?.querySelector("h2"), from.querySelector(".tag")];
  return parts.flatMap((part) => part?.textContent ?? []);
}

/**
 * A card's chart on white, with its caption and notes.
 * @param {Element} from
 * @param {HTMLCanvasElement} drawn
 */
function chartPicture(from, drawn) {
  const [margin, lineHeight] = [16, 22];
  const above = captionOf(from);
  const below = [...[...from.querySelectorAll(".note")].map((each) => each.textContent ?? ""), ...remarksOf(from)];
  const scale = drawn.width / drawn.clientWidth;
  const chartTop = margin + above.length * lineHeight;
  const picture = html("canvas", {
    width: drawn.width + 2 * margin * scale,
    height: drawn.height + (chartTop + below.length * lineHeight + margin) * scale,
  });
  const pen = /** @type {CanvasRenderingContext2D} */ (picture.getContext("2d"));
  pen.fillStyle = "white";
  pen.fillRect(0, 0, picture.width, picture.height);
  pen.drawImage(drawn, margin * scale, chartTop * scale);
  pen.scale(scale, scale);
  pen.fillStyle = getComputedStyle(from).color;
  pen.textBaseline = "top";
  [...above, ...below].forEach((text, i) => {
    const top = margin + i * lineHeight + (i < above.length ? 0 : drawn.clientHeight);
    pen.font = `${i ? "12px" : "bold 16px"} ${getComputedStyle(from).fontFamily}`;
    pen.fillText(text, margin, top, drawn.clientWidth);
  });
  return picture;
}

/**
 * @param {Element} from
 * @param {string} extension
 * @param {Blob} content
 */
function saveFile(from, extension, content) {
  const name = captionOf(from)
    .join(" ")
    .replace(/[^\p{L}\p{N}-]+/gu, "_");
  const address = URL.createObjectURL(content);
  html("a", { href: address, download: `${name.slice(0, 120)}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60e3);
}

/**
 * @param {Element} from
 * @param {HTMLButtonElement} pressed
 */
function copyTable(from, pressed) {
  navigator.clipboard.writeText(tableText(from, "\t")).then(
    () => pressed.replaceChildren("已复制 Copied"),
    () => pressed.replaceChildren("无法复制 Not allowed"),
  );
}

/** @param {Element} from a card */
function downloadButtons(from) {
  if (!from.querySelector("table")) return "";
  const drawn = from.querySelector("canvas");
  // Excel takes a file for UTF-8 only if it begins with this mark.
  const csv = () => new Blob(["\ufeff", tableText(from, ",")], { type: "text/csv" });
  return html(
    "div",
    { class: "downloads" },
    navigator.clipboard ? button("复制 Copy", (pressed) => copyTable(from, pressed)) : "",
    button("下载 CSV", () => saveFile(from, "csv", csv())),
    drawn ? button("图片 PNG", () => chartPicture(from, drawn).toBlob((png) => png && saveFile(from, "png", png))) : "",
  );
}
