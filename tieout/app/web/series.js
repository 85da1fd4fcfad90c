import { post } from "./api.js";
import { grouped, measureOf, opener, placeOf } from "./claims.js";
import { onRemoval } from "./corpus.js";
import { el, grid, joined, onSubmit, present, quiet, submitWith, svg, valuesOf, warnings, withdraw } from "./dom.js";
import { closeViewer, showSource } from "./viewer.js";

const [WIDTH, HEIGHT, MARGIN, MOST_LABELS] = [720, 260, 24, 9];
const view = document.querySelector("#view-series");
const [form, result] = [view.querySelector("form"), view.querySelector(".result")];

onRemoval(() => withdraw(result));

onSubmit(form, () => {
  closeViewer();
  present(result, "Looking…", async () => {
    const found = await post("series", valuesOf(form));
    return [warnings(found.warnings), found.series.map(seriesView), found.missing.map(missingView)];
  });
});

function seriesView({ name, context, company, scope, basis, frequency, points, notes, related }) {
  const cited = (cell) => el("button", { class: "plain", click: opener(cell) }, placeOf(cell));
  const row = (point) => [
    point.period,
    [grouped(point.value), " ", quiet(measureOf(point))],
    [
      cited(point.citation),
      warnings(point.citation.warnings),
      point.alternatives.map((cell) => el("div", {}, quiet(`Earlier given as ${cell.text} in `), cited(cell))),
    ],
  ];
  return el("article", { class: "card" },
    el("h2", {}, context ? `${name} (${context})` : name),
    quiet(joined([company, scope, basis, `by ${frequency}`])),
    points.length > 0 && chart(name, points),
    grid(["Period", "Value", "Source"], points.map(row), [1]),
    warnings(notes),
    related.length > 0 && el("p", { class: "quiet" }, `Related lines: ${related.join("; ")}`),
  );
}

const missingView = ({ company, reason, suggestions }) => el("article", { class: "card" },
  el("p", {}, `${reason}.`),
  el("div", { class: "examples" }, suggestions.map((item) =>
    el("button", { click: () => submitWith(form, `${company ?? ""} ${item}`.trim()) }, item))),
);

// Bars from zero. The table beneath has the same values and links, for keys and screen readers.
function chart(name, points) {
  const amounts = points.map((point) => Number(point.amount));
  const [low, high] = [Math.min(0, ...amounts), Math.max(0, ...amounts)];
  const foot = HEIGHT - MARGIN * (low < 0 ? 2 : 1);
  const y = (amount) => MARGIN + ((high - amount) / (high - low || 1)) * (foot - MARGIN);
  const [slot, every] = [WIDTH / points.length, Math.ceil(points.length / MOST_LABELS)];
  const width = Math.min(0.6 * slot, 90);
  // The labels share one scale, though the reports may not.
  const { scale, unit } = points.at(-1);
  const bar = (point, index) => {
    const [x, amount] = [(index + 0.5) * slot, amounts[index]];
    const label = point.scale === scale ? grouped(point.value) : (amount / scale).toLocaleString("en");
    const box = { x: x - width / 2, y: y(Math.max(amount, 0)), width, height: Math.max(1, Math.abs(y(amount) - y(0))), rx: 3 };
    return [
      svg("rect", { ...box, class: point.restated && "restated", click: () => showSource(point.citation) },
        svg("title", {}, `${point.period}: ${grouped(point.value)} ${measureOf(point)}${point.restated ? ", restated" : ""}`)),
      (points.length - 1 - index) % every === 0 && [
        svg("text", { class: "value", x, y: y(amount) + (amount < 0 ? 16 : -7) }, label),
        svg("text", { x, y: HEIGHT - 5 }, point.period),
      ],
    ];
  };
  return svg("svg", { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": `${name}, in ${measureOf({ scale, unit })}` },
    points.map(bar),
    svg("line", { x1: 0, x2: WIDTH, y1: y(0), y2: y(0) }),
  );
}
