// What the corpus holds, for all the views, and the notice while the server is away.

import { get } from "./api.js";
import { counted, el, fill } from "./dom.js";

const outage = document.querySelector("#outage");
const [listeners, removalListeners] = [[], []];
let [watching, asked, heard] = [false, 0, 0];

export const known = { status: null, retrievers: [], operations: {}, formats: [] };
export const onRefresh = (listener) => listeners.push(listener);
// Hears the names of the documents that have gone since the last refresh, whoever removed them.
export const onRemoval = (listener) => removalListeners.push(listener);

export async function refresh() {
  if (!known.retrievers.length) {
    [known.retrievers, known.operations, known.formats] = await Promise.all(["retrievers", "operations", "formats"].map(get));
  }
  const turn = ++asked;
  const status = await get("status");
  if (turn < heard) return; // A later reply has overtaken it.
  heard = turn;
  const { counts, documents } = status;
  const held = new Set(documents.map(({ name }) => name));
  const gone = (known.status?.documents ?? []).map(({ name }) => name).filter((name) => !held.has(name));
  known.status = status;
  if (gone.length) for (const listener of removalListeners) listener(gone);
  outage.hidden = true;
  fill(document.querySelector("#holdings"), `${counted(counts.documents, "document")} · ${counted(counts.pages, "page")}`);
  fillLists();
  for (const listener of listeners) listener(known.status);
}

function fillLists() {
  const { documents } = known.status;
  const lists = {
    companies: ["Any", [...new Set(documents.map((each) => each.company).filter(Boolean))].sort()],
    documents: ["Any", documents.map((each) => each.name)],
    retrievers: ["auto", known.retrievers.filter((name) => name !== "auto")],
  };
  for (const select of document.querySelectorAll("select[data-lists]")) {
    const [otherwise, names] = lists[select.dataset.lists];
    const chosen = select.value;
    fill(select, el("option", { value: "" }, otherwise), names.map((name) => el("option", { value: name }, name)));
    select.value = names.includes(chosen) ? chosen : "";
  }
}

// A command may have changed the corpus while the user was elsewhere.
addEventListener("focus", () => refresh().catch(() => {}));

addEventListener("outage", async ({ detail }) => {
  fill(outage, `Waiting for the server: ${detail.message}`).hidden = false;
  if (watching) return;
  watching = true;
  while (!outage.hidden) {
    await new Promise((resolve) => setTimeout(resolve, 3000));
    await refresh().catch(() => {});
  }
  watching = false;
});
