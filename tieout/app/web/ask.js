import { post } from "./api.js";
import { browserLink, claimView, hitButton, sourceList } from "./claims.js";
import { onRefresh, onRemoval } from "./corpus.js";
import { badge, el, fill, onSubmit, present, quiet, submitWith, valuesOf, warnings, withdraw } from "./dom.js";
import { closeViewer } from "./viewer.js";

const view = document.querySelector("#view-ask");
const [form, result] = [view.querySelector("form"), view.querySelector(".result")];
let offered = null; // Examples that are made anew under a click would lose it.

onSubmit(form, async () => {
  closeViewer();
  const isShown = await present(result, "Looking…", async () => answerView(await post("ask", valuesOf(form))));
  if (isShown && !view.hidden) result.querySelector(".cited .source")?.click();
});

onRemoval(() => withdraw(result));

onRefresh(({ documents, store }) => {
  if (!result.turn && offered !== (offered = JSON.stringify(documents))) fill(result, documents.length ? examples(documents) : nothingYet(store));
});

function answerView(answer) {
  const { status, confidence, claims, citations, alternatives, nearest } = answer;
  return el("article", { class: "card", "aria-label": "Answer" },
    el("div", { class: "bar" },
      badge(status),
      status !== "no_answer" && quiet(confidence === null ? `read by ${answer.reader}` : `confidence ${confidence.toFixed(2)}`),
      citations.length > 0 && browserLink(answer.browser),
    ),
    claims.length ? claims.map(claimView) : el("div", { class: "claim" }, el("p", { class: "text" }, answer.text)),
    warnings(answer.warnings),
    citations.length > 0 && el("div", { class: "cited" }, el("h3", {}, "Sources"), sourceList(citations)),
    alternatives.length > 0 && [el("h3", {}, "Also reported"), alternatives.map((claim) => [el("p", {}, claim.text), sourceList(claim.citations)])],
    nearest.length > 0 && [el("h3", {}, "The nearest passages"), nearest.map((hit, index) => hitButton(hit, index + 1))],
  );
}

function examples(documents) {
  const annual = documents.filter(({ company, period }) => company && period && !period.quarter);
  const [latest] = annual.sort((one, other) => other.period.fiscal_year - one.period.fiscal_year);
  if (!latest) return null;
  const { company, period: { fiscal_year: year } } = latest;
  const questions = [
    `What was the revenue of ${company} in ${year}?`,
    `How much did the total assets of ${company} change from ${year - 1} to ${year}?`,
    `What was the operating margin of ${company} in ${year}?`,
  ];
  return [
    el("h3", {}, "For example"),
    el("div", { class: "examples" }, questions.map((text) => el("button", { click: () => submitWith(form, text) }, text))),
  ];
}

const nothingYet = (store) => el("p", { class: "card" }, `There are no documents in ${store}. `, el("a", { href: "#documents" }, "Add some reports"), " first.");
