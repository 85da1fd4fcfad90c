import { post } from "./api.js";
import { browserLink, hitButton } from "./claims.js";
import { known, onRefresh, onRemoval } from "./corpus.js";
import { el, failure, fill, onSubmit, present, quiet, warnings, withdraw } from "./dom.js";
import { closeViewer } from "./viewer.js";

const HITS = 5;
const view = document.querySelector("#view-compare");
const [form, choices, result] = ["form", "fieldset", ".result"].map((part) => view.querySelector(part));

onRefresh(({ layers }) => {
  if (choices.elements.length) return;
  const first = ["auto", "vector", "keyword", layers.entities.state === "missing" ? "hybrid" : "gnn"];
  choices.append(...known.retrievers.map((name) =>
    el("label", {}, el("input", { type: "checkbox", name: "retriever", value: name, checked: first.includes(name) }), ` ${name}`)));
});

onRemoval(() => withdraw(result));

onSubmit(form, async () => {
  closeViewer();
  const given = new FormData(form);
  const columns = given.getAll("retriever").map((name) => [name, el("section", { "aria-label": name }, el("h2", {}, name))]);
  if (!columns.length) return fill(result, failure(new Error("choose a retriever")));
  fill(result, el("div", { class: "columns" }, columns.map(([, column]) => column)));
  // One after the other, so that each time is its own.
  for (const [retriever, column] of columns) {
    const search = () => post("search", { question: given.get("question"), retriever, k: HITS });
    if (column.isConnected) await present(column, null, () => search().then(columnView, (error) => [el("h2", {}, retriever), failure(error)]));
  }
});

const columnView = ({ retriever, ms, hits, warnings: notes }) => [
  el("div", { class: "bar" }, el("h2", {}, retriever), quiet(`${Math.round(ms)} ms`)),
  warnings(notes),
  hits.length ? el("ol", {}, hits.map((hit, index) => el("li", {}, hitButton(hit, index + 1), hit.browser && el("p", {}, browserLink(hit.browser))))) : quiet("Nothing matches."),
];

// The same hit lights up in the other columns.
for (const name of ["pointerover", "focusin"]) {
  result.addEventListener(name, ({ target }) => {
    const id = target.closest("[data-hit]")?.dataset.hit;
    for (const hit of result.querySelectorAll("[data-hit]")) hit.classList.toggle("twin", hit.dataset.hit === id);
  });
}
