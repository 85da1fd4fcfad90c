// Build. An LLM is used only once the user has seen its estimate, and agreed to a limit.

import { post } from "./api.js";
import { counted, el, failure, fill, grid, warnings } from "./dom.js";
import { follow, jobLine, resultOf } from "./jobs.js";

// The estimate is rough, and each call must have room for the most that it could cost.
const MARGIN = 1.5;
const dialog = document.querySelector("#estimate");
const { elements: limits } = dialog.querySelector("form");

export async function build() {
  const line = jobLine("Build");
  try {
    const { layers, usage } = await resultOf(await post("build", { dry_run: true }), line);
    const model = Object.values(layers).map((layer) => layer.made_by.match(/^llm\/(.+)\/\w+$/)?.[1]).find(Boolean);
    line.advance("Waiting", 0);
    const options = model ? await agreed(model, usage) : { llm: false };
    if (options) await follow(line, () => post("build", options), built);
    else line.dismiss();
  } catch (error) {
    line.end("failed", failure(error));
  }
}

// The arguments of `line.end`.
export function built({ dry_run: isEstimate, failed, stopped, usage }) {
  if (isEstimate) return ["skipped", null, "only estimated"];
  const causes = [
    stopped && `${stopped}. The next build goes on from here.`,
    failed.length && `${counted(failed.length, "item")} failed, such as: ${failed[0].error}`,
  ].filter(Boolean);
  const spent = usage.calls > 0 && el("p", { class: "quiet" }, `${counted(usage.calls, "call")} to the LLM cost ${cost(usage)}.`);
  return [failed.length ? "failed" : stopped ? "unverified" : "done", [warnings(causes), spent], stopped && "stopped"];
}

// Gives the options of the build that the user chooses, or null.
function agreed(model, usage) {
  const number = (count) => count.toLocaleString("en");
  const figures = [model, ...[usage.calls, usage.input_tokens, usage.output_tokens].map(number), dollars(usage.cost)];
  fill(dialog.querySelector(".usage"),
    el("p", {}, "Your documents' text would go to it. This is the estimate:"),
    grid(["Model", "Calls", "Tokens in", "Tokens out", "Cost"], [figures], [1, 2, 3, 4]),
    usage.price_is_assumed && warnings(["The price is assumed. TIEOUT_LLM_PRICE sets the real one."]),
  );
  limits.max_cost.value = (Math.ceil(100 * MARGIN * usage.cost) / 100).toFixed(2);
  limits.max_calls.value = Math.ceil(MARGIN * usage.calls);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      const llm = { max_cost: limits.max_cost.valueAsNumber, max_calls: limits.max_calls.valueAsNumber };
      resolve({ llm, local: { llm: false } }[dialog.returnValue] ?? null);
    };
  });
}

const dollars = (amount) => Number(amount).toLocaleString("en", { style: "currency", currency: "USD", maximumFractionDigits: amount < 1 ? 4 : 2 });
const cost = (usage) => dollars(usage.cost) + (usage.price_is_assumed ? " at an assumed price" : "");
