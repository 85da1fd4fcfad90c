// The list of what is being added, built or removed, and of how each ended.

import { get } from "./api.js";
import { refresh } from "./corpus.js";
import { badge, el, failure, fill } from "./dom.js";

const POLL_MS = 400;
const jobs = document.querySelector(".jobs");

export const isUnderWay = ({ status }) => ["queued", "running"].includes(status);

// Shows a job's progress, and gives its result.
export async function resultOf(job, line) {
  while (isUnderWay(job)) {
    line.advance(job.progress ?? (job.status === "queued" ? "Waiting" : "Working"), job.share);
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    job = await get(`jobs/${job.id}`).catch((error) => ([0, 503].includes(error.status) ? job : Promise.reject(error)));
  }
  if (job.error) throw new Error(job.error);
  return job.result;
}

// `start` gives a job, and `ended` makes the arguments of `line.end` from its result.
export async function follow(line, start, ended) {
  try {
    const result = await resultOf(await start(), line);
    await refresh().catch(() => {});
    line.end(...ended(result));
  } catch (error) {
    line.end("failed", failure(error));
  }
}

export function jobLine(name) {
  const [step, bar] = [el("span", { class: "quiet push", "aria-live": "off" }, "Waiting"), el("progress", { "aria-label": name, value: 0 })];
  const item = el("li", {}, el("div", { class: "bar" }, name, step), bar);
  const dismiss = () => item.remove();
  jobs.append(item);
  return {
    dismiss,
    advance(text, share) {
      fill(step, text);
      if (share === null) bar.removeAttribute("value");
      else bar.value = share;
    },
    end(status, details, label) {
      const button = el("button", { class: "plain push", click: dismiss, "aria-label": `Dismiss the notice on ${name}` }, "✕");
      fill(item, el("div", { class: "bar" }, badge(status, label), name, button), details);
    },
  };
}
