// The view of what the corpus holds, and removal.

import { ingested } from "./adding.js";
import { documentPath, get, remove } from "./api.js";
import { build, built } from "./building.js";
import { onRefresh, refresh } from "./corpus.js";
import { counted, el, failure, fill, grid, joined, quiet, warnings } from "./dom.js";
import { follow, isUnderWay, jobLine } from "./jobs.js";
import { showDocument } from "./viewer.js";

const view = document.querySelector("#view-documents");
const result = view.querySelector(".result");
let shown = "";

onRefresh((status) => {
  // Left alone if nothing has changed, so that the focus stays where it is.
  if (shown !== (shown = JSON.stringify([status.documents, status.layers]))) {
    fill(result, status.documents.length > 0 && [layersView(status.layers), documentsView(status.documents)]);
  }
});

// Those that an earlier visit began.
get("jobs").then((all) => {
  for (const job of all.filter(isUnderWay)) {
    const line = jobLine(job.documents.join(", ") || "Build");
    follow(line, async () => job, job.kind === "build" ? built : ingested);
  }
}, () => {});

function layersView(layers) {
  if (Object.values(layers).every(({ state }) => state === "current")) return null;
  const start = async ({ currentTarget: button }) => {
    button.disabled = true;
    await build();
    button.disabled = false;
  };
  return el("div", { class: "card bar" },
    el("span", {}, "Ask and Check work now. Series and the graph's retrievers need a build."),
    el("button", { class: "push", click: start }, "Build"),
  );
}

function documentsView(documents) {
  const row = ({ name, company, type, period, pages, footing, warnings: notes }) => [
    [
      el("button", { class: "plain", click: (event) => showDocument(name, event.currentTarget) }, name),
      el("div", { class: "quiet" }, joined([company, type, period?.label])),
      notes.length > 0 && el("details", {}, el("summary", {}, counted(notes.length, "warning")), warnings(notes)),
    ],
    pages.toLocaleString("en"),
    footing.share === null ? quiet("none") : `${footing.footed} of ${footing.footed + footing.unfooted}`,
    el("button", { class: "plain", click: () => removeDocument(name), "aria-label": `Remove ${name}` }, "Remove"),
  ];
  return el("div", { class: "card" }, grid(["Document", "Pages", "Totals that foot", el("span", { class: "unseen" }, "Removal")], documents.map(row), [1, 2, 3]));
}

async function removeDocument(name) {
  if (!confirm(`Remove ${name}? Its corrections, and all that stored answers and checks quote of it, go with it.`)) return;
  const line = jobLine(name);
  line.advance("Removing", null);
  try {
    const removal = await remove(documentPath(name));
    await refresh().catch(() => {});
    line.end("done", lossesView(removal), "removed");
    view.querySelector("input[type=file]").focus();
  } catch (error) {
    line.end("failed", failure(error));
  }
}

function lossesView({ answers, checks }) {
  const losses = [...answers.map(({ question }) => `The answer to “${question}”`), ...checks.map(({ memo }) => `The check of ${memo}`)];
  const counts = [answers.length && counted(answers.length, "stored answer"), checks.length && counted(checks.length, "check")];
  return losses.length > 0 && el("details", { open: losses.length <= 5 },
    el("summary", {}, `${counts.filter(Boolean).join(" and ")} lost evidence`),
    el("ul", { class: "losses" }, [...new Set(losses)].map((loss) => el("li", {}, loss))),
  );
}
