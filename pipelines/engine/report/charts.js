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
 * Shades the holidays, and tells a gap from a zero: × where a count is hidden, – where there is no data.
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
    afterDatasetsDraw({ ctx, chartArea, scales }) {
      ctx.save();
      ctx.textAlign = "center";
      ctx.font = `bold 13px ${Chart.defaults.font.family}`;
      ctx.strokeStyle = "white";
      axis.labels.forEach((_, i) => {
        const gaps = series.flatMap(({ counts: { [i]: count } }, n) =>
          count && !isHidden(count) ? [] : [{ n, mark: count ? "×" : "–" }],
        );
        gaps.forEach(({ n, mark }, place) => {
          const x = scales.x.getPixelForValue(i);
          const y = chartArea.bottom - 4 - 10 * place;
          ctx.fillStyle = SERIES_COLOURS[n];
          ctx.strokeText(mark, x, y);
          ctx.fillText(mark, x, y);
        });
      });
      ctx.restore();
    },
  };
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
        backgroundColor: SERIES_COLOURS[n],
        borderColor: SERIES_COLOURS[n],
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
        legend: { display: series.length > 1, position: "bottom", labels: { boxWidth: 12 } },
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
    counts.some((count) => count && isHidden(count)) ? "× 隐藏 hidden" : "",
    counts.some((count) => count?.hidden && count.shown) ? "不含隐藏部分 hidden parts left out" : "",
    counts.includes(undefined) ? "– 无数据 no data" : "",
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
 * Counts by hour, with the busiest hour named.
 * @param {Words} name
 * @param {Row[]} rows with the column hour
 * @param {string} column
 * @returns {Part[]}
 */
function hourChart(name, rows, column) {
  const hours = groups(rows, "hour");
  const axis = hourAxis();
  const counts = axis.labels.map((_, hour) => total(hours.get(String(hour)) ?? [], column));
  const most = Math.max(...counts.map(({ shown }) => shown));
  const peaks = axis.labels.flat().filter((_, hour) => counts[hour].shown === most);
  const busiest = runsText(peaks, (hour) => `${parseInt(hour) + 1}:00`);
  const [chinese, english] = counts.every(isExact) ? ["", ""] : ["（按已显示的数字）", ", of those shown"];
  return [
    most ? html("p", { class: "finding" }, both([`高峰时刻${chinese}`, `Busiest hour${english}`]), ` ${busiest}`) : "",
    ...chart(axis, [{ name, type: "bar", counts }]),
  ];
}
