// Series over days and hours, drawn by Chart.js, each with its numbers in a table below.

/**
 * @typedef {object} Series
 * @property {Words} name
 * @property {"bar" | "line"} type
 * @property {(Count | undefined)[]} counts
 */

/**
 * @typedef {object} Axis
 * @property {Words} name
 * @property {string[][]} labels each of one or two lines
 * @property {string[]} [days] if it has days
 */

/** @type {typeof import("chart.js").Chart} */
const Chart = Reflect.get(window, "Chart");

const SERIES_COLOURS = ["#1f6fb2", "#ad4710", "#20805c", "#7a5ba6"];
const HOLIDAY_COLOUR = "#fdf0dc";
const PALE = "59"; // as the alpha of a colour

/** @type {Record<string, string>} what stands at the foot of a chart where a count is not plainly drawn */
const MARK_NAMES = { "×": "隐藏 hidden", "–": "无数据 no data", "!": "数据不全 incomplete" };

/** @param {Count | undefined} count */
function markOf(count) {
  if (!count) return "–";
  if (isHidden(count)) return "×";
  return count.partial ? "!" : "";
}

/** @returns {Axis} */
function dayAxis() {
  const days = chartDays();
  return {
    name: ["日期", "Day"],
    labels: days.map((day) => [day.slice(5), weekday(day)]),
    days,
  };
}

/** @returns {Axis} */
function hourAxis() {
  return { name: ["时刻", "Hour"], labels: Array.from({ length: 24 }, (_, hour) => [`${hour}:00`]) };
}

/**
 * Shades the holidays, and tells a gap or an incomplete count from a true one.
 * @param {Axis} axis
 * @param {Series[]} series
 * @returns {import("chart.js").Plugin}
 */
function marks(axis, series) {
  const holidays = axis.days?.map(isHoliday) ?? [];
  return {
    id: "marks",
    beforeDraw({ ctx, chartArea, scales }) {
      const step = chartArea.width / axis.labels.length;
      ctx.save();
      ctx.fillStyle = "white";
      ctx.fillRect(0, 0, ctx.canvas.width, ctx.canvas.height);
      ctx.textAlign = "center";
      ctx.font = `11px ${Chart.defaults.font.family}`;
      for (let first = holidays.indexOf(true); first >= 0; ) {
        const end = [...holidays, false].indexOf(false, first);
        const left = scales.x.getPixelForValue(first) - step / 2;
        const width = (end - first) * step;
        ctx.fillStyle = HOLIDAY_COLOUR;
        ctx.fillRect(left, chartArea.top - 16, width, chartArea.height + 16);
        ctx.fillStyle = SERIES_COLOURS[1];
        ctx.fillText(width > 80 ? "节假日 Holiday" : "休", left + width / 2, chartArea.top - 4);
        first = holidays.indexOf(true, end);
      }
      ctx.restore();
    },
    afterDatasetsDraw(drawn) {
      const { ctx, chartArea } = drawn;
      ctx.save();
      ctx.textAlign = "center";
      ctx.font = `bold 13px ${Chart.defaults.font.family}`;
      ctx.strokeStyle = "white";
      ctx.lineWidth = 3;
      /** @type {number[]} where the marks stand, so that those of one spot are stacked */
      const taken = [];
      series.forEach(({ counts }, n) =>
        counts.map(markOf).forEach((mark, i) => {
          const x = Math.round(drawn.getDatasetMeta(n).data[i].x);
          if (!mark || (mark === "!" && taken.includes(x))) return;
          const y = chartArea.bottom - 6 - 12 * taken.filter((other) => other === x).length;
          taken.push(x);
          ctx.fillStyle = SERIES_COLOURS[n];
          ctx.strokeText(mark, x, y);
          ctx.fillText(mark, x, y);
        }),
      );
      ctx.restore();
    },
  };
}

/**
 * In the order of the series, and in their full colours.
 * @param {import("chart.js").Chart} drawn
 */
function legendKeys(drawn) {
  return drawn.data.datasets.map(({ label = "" }, n) => ({
    text: label,
    datasetIndex: n,
    fillStyle: SERIES_COLOURS[n],
    lineWidth: 0,
    hidden: !drawn.isDatasetVisible(n),
  }));
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Axis} axis
 * @param {Series[]} series
 */
function plot(canvas, axis, series) {
  Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
  return new Chart(canvas, {
    type: "bar",
    data: {
      labels: axis.labels,
      datasets: series.map(({ name, type, counts }, n) => ({
        type,
        label: name.join(" "),
        data: counts.map((count) => (count && !isHidden(count) ? count.shown : NaN)),
        backgroundColor: counts.map((count) => SERIES_COLOURS[n] + (count?.partial ? PALE : "")),
        borderColor: SERIES_COLOURS[n],
        pointBorderColor: "white",
        pointBorderWidth: 1,
        pointRadius: counts.length > 31 ? 2 : 4,
        segment: {
          borderDash: (/** @type {{p0DataIndex: number}} */ { p0DataIndex: i }) =>
            counts[i]?.partial || counts[i + 1]?.partial ? [4, 4] : undefined,
        },
        borderWidth: type === "line" ? 2 : 0,
        maxBarThickness: 36,
        order: type === "line" ? 0 : 1,
      })),
    },
    options: {
      animation: false,
      maintainAspectRatio: false,
      devicePixelRatio: Math.max(2, devicePixelRatio), // sharp on paper too
      layout: { padding: { top: 18 } },
      interaction: { mode: "index", intersect: false },
      scales: {
        x: { offset: true, grid: { display: false }, ticks: { maxRotation: 0 } },
        y: { beginAtZero: true, ticks: { precision: 0, maxTicksLimit: 6 } },
      },
      plugins: {
        legend: {
          display: series.length > 1,
          position: "bottom",
          labels: { boxWidth: 12, generateLabels: legendKeys },
        },
        tooltip: {
          callbacks: {
            title: ([item]) => axis.labels[item.dataIndex].join(" "),
            label: (item) => `${item.dataset.label}: ${countText(series[item.datasetIndex].counts[item.dataIndex])}`,
          },
        },
      },
    },
    plugins: [marks(axis, series)],
  });
}

/**
 * A chart is drawn once the caller has put it into the page, where it has a size, unless its tab is closed.
 * @param {Axis} axis
 * @param {Series[]} series
 */
function chart(axis, series) {
  const canvas = html("canvas", { role: "img", "aria-label": series.map(({ name }) => name.join(" ")).join(", ") });
  queueMicrotask(() => canvas.closest("[hidden]") || plot(canvas, axis, series));
  const counts = series.flatMap((each) => each.counts);
  const key = [
    ...[...new Set(counts.map(markOf))].map((mark) => mark && `${mark} ${MARK_NAMES[mark]}`),
    counts.some((count) => count?.hidden && count.shown) ? "不含隐藏部分 hidden parts left out" : "",
  ].filter(Boolean);
  const rows = axis.labels.map((label, i) => [
    axis.days ? dated(axis.days[i], label.join(" ")) : label.join(" "),
    ...series.map((each) => figure(each.counts[i])),
  ]);
  return [
    axis.days ? html("p", { class: "period" }, periodText(axis.days)) : "",
    html("div", { class: "chart" }, canvas),
    key.length ? html("p", { class: "note" }, key.join("\u2003")) : "",
    numbersBehind(
      [axis, ...series].map(({ name }) => name),
      rows,
    ),
  ];
}

/**
 * Chart.js holds on to a chart until it is told that it is gone.
 * @param {Element} within
 */
function discardCharts(within) {
  for (const canvas of within.querySelectorAll("canvas")) Chart.getChart(canvas)?.destroy();
}

/**
 * Visitors by hour, with the busiest hours named.
 * @param {string} source a table with the columns hour and visitors
 * @param {string[]} days
 * @param {(row: Row) => boolean} isWanted
 * @returns {Part[]}
 */
function hourChart(source, days, isWanted) {
  const hours = groups(rowsOf(source, days).filter(isWanted), "hour");
  const axis = hourAxis();
  const counts = axis.labels.map((_, hour) => daysTotal(source, days, hours.get(String(hour)) ?? [], "visitors"));
  const most = Math.max(...counts.map(({ shown }) => shown));
  const peaks = axis.labels.flat().filter((_, hour) => counts[hour].shown === most);
  const busiest = runsText(peaks, (hour) => `${parseInt(hour) + 1}:00`).replace(
    /(\d+:00 – )?(\d+):00/g,
    (_, first, last) => `${first ?? `${last}:00 – `}${last}:59`,
  );
  const [chinese, english] = counts.every(isExact) ? ["", ""] : ["（按已显示的数字）", ", of those shown"];
  return [
    most ? html("p", { class: "finding" }, both([`高峰时刻${chinese}`, `Busiest hour${english}`]), ` ${busiest}`) : "",
    ...chart(axis, [{ name: ["访客", "Visitors"], type: "bar", counts }]),
  ];
}
