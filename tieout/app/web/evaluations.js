import { blob, get, save } from "./api.js";
import { onRemoval } from "./corpus.js";
import { el, failure, grid, present, withdraw } from "./dom.js";

const view = document.querySelector("#view-evaluations");
const [result, report] = [view.querySelector(".result"), view.querySelector(".report")];
let address = null;

onRemoval(() => withdraw(report));

view.addEventListener("shown", () => present(result, null, async () => {
  const runs = await get("evaluations");
  return el("div", { class: "card" }, runs.length ? grid(["Questions", "Finished", "Size", "Systems"], runs.map(row), [2]) : nothingYet());
}));

function row(run) {
  const means = Object.values(run.systems);
  const metric = ["correct", "recall@5"].find((name) => means.some((own) => name in own));
  const score = ([system, own]) => (metric in own ? `${system} ${own[metric].toFixed(2)}` : system);
  return [
    el("button", { class: "plain", click: () => open(run) }, run.dataset),
    new Date(run.finished_at).toLocaleString(),
    run.questions,
    `${metric ? `${metric}: ` : ""}${Object.entries(run.systems).map(score).join(" · ")}`,
  ];
}

async function open({ id, dataset }) {
  const path = `evaluations/${id}/report`;
  await present(report, "Drawing up the report…", async () => {
    URL.revokeObjectURL(address);
    address = URL.createObjectURL(await blob(path));
    const download = () => save(path, "report.html").catch((error) => report.prepend(failure(error)));
    return [
      el("p", {}, el("button", { click: download }, "Download the report")),
      el("iframe", { sandbox: "", src: address, title: `The evaluation on ${dataset}` }),
    ];
  });
  report.scrollIntoView();
}

const nothingYet = () => [
  el("p", {}, "No evaluation has been run on this corpus. These commands make questions from its tables, and compare retrievers on them:"),
  el("p", {}, el("code", {}, "tieout generate && tieout eval generated.jsonl -r vector,hybrid,auto")),
];
