import { clamp, svg } from "./dom.js";

const MARGIN = { left: 36, right: 10, top: 10, bottom: 10 };

/**
 * Round values that span a range in about four steps.
 * @param {number} least
 * @param {number} most
 */
function ticksOver(least, most) {
  const rough = Math.max((most - least) / 4, 1);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.floor(least / step);
  const count = Math.max(Math.ceil(most / step) - first, 1) + 1;
  return Array.from({ length: count }, (_, index) => (first + index) * step);
}

/**
 * Lines of equally many values, with one index marked.
 * @param {string} title
 * @param {{colour: string, values: number[]}[]} lines
 * @param {{width: number, height: number, marked: number, pick?: (index: number) => void}} settings
 */
export function lineChart(title, lines, { width, height, marked, pick }) {
  const all = lines.flatMap((line) => line.values);
  const ticks = ticksOver(Math.min(...all), Math.max(...all));
  const [least, most] = [ticks[0], ticks[ticks.length - 1]];
  const last = Math.max(lines[0].values.length - 1, 1);
  const across = width - MARGIN.left - MARGIN.right;
  const x = (/** @type {number} */ index) => MARGIN.left + (index / last) * across;
  const y = (/** @type {number} */ value) =>
    MARGIN.top + ((most - value) / (most - least)) * (height - MARGIN.top - MARGIN.bottom);

  const onclick = (/** @type {MouseEvent} */ event) => {
    const box = chart.getBoundingClientRect();
    const share = (((event.clientX - box.left) / box.width) * width - MARGIN.left) / across;
    pick?.(Math.round(clamp(share, 0, 1) * last));
  };
  const chart = svg(
    "svg",
    {
      class: pick ? "chart pickable" : "chart",
      viewBox: `0 0 ${width} ${height}`,
      role: "img",
      "aria-label": title,
      onclick,
    },
    ticks.map((tick) => [
      svg("line", { x1: x(0), x2: x(last), y1: y(tick), y2: y(tick) }),
      svg("text", { x: MARGIN.left - 6, y: y(tick) }, tick),
    ]),
    svg("line", { class: "mark", x1: x(marked), x2: x(marked), y1: y(least), y2: y(most) }),
    lines.map(({ colour, values }) => [
      svg("polyline", {
        stroke: colour,
        points: values.map((value, index) => `${x(index)},${y(value)}`).join(" "),
      }),
      svg("circle", { fill: colour, cx: x(marked), cy: y(values[marked]), r: 4 }),
    ]),
  );
  return chart;
}
