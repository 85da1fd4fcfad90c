// Adding dropped and chosen files. None replaces another document unless the user says so.

import { post } from "./api.js";
import { known, onRefresh, onRemoval, refresh } from "./corpus.js";
import { counted, el, failure, fill, formData, joined, quiet, warnings } from "./dom.js";
import { onFiles } from "./dropping.js";
import { follow, jobLine } from "./jobs.js";
import { retryView } from "./retrying.js";

const NAMES_SHOWN = 8;
const view = document.querySelector("#view-documents");
let queue = Promise.resolve();

onRefresh(() => fill(view.querySelector(".formats"), known.formats.map((suffix) => suffix.slice(1)).join(" · ")));

// A warning may quote its document.
onRemoval((names) => {
  for (const notes of view.querySelectorAll("[data-document]")) if (names.includes(notes.dataset.document)) notes.remove();
});

onFiles(view, async (found) => {
  if (!found.length) return jobLine("That folder holds no files.").end("unverified", null, "nothing to add");
  if (!known.formats.length) await refresh().catch(() => {});
  const isRead = (name) => !known.formats.length || known.formats.some((suffix) => name.toLowerCase().endsWith(suffix));
  const skipped = new Set(found.filter(({ file, folder, name }) => file && folder && !isRead(name)));
  for (const each of found.filter((each) => !skipped.has(each))) {
    if (each.file) add(each, {});
    else jobLine(each.name).end("failed", failure(each.error));
  }
  if (skipped.size) {
    const line = jobLine(`${counted(skipped.size, "file")} of a kind that tieout does not read`);
    line.end("skipped", el("p", { class: "quiet" }, some([...skipped].map(({ name }) => name))), "skipped");
  }
});

// `fields` are those of the route: replace, password, encoding.
function add(found, fields) {
  const line = jobLine(found.name);
  const again = (more, name = found.name) => {
    line.dismiss();
    add({ ...found, name }, name === found.name ? { ...fields, ...more } : { ...fields, replace: false });
  };
  const upload = () => {
    const body = formData(fields);
    body.append("file", found.file, found.name);
    return post("documents", body, (share) => line.advance("Uploading", share));
  };
  const ended = (report) => {
    const taken = report.failed.filter(({ error }) => error.includes("replace=true"));
    const others = report.failed.filter((each) => !taken.includes(each));
    const asking = others.map((each) => [each, retryView(each.error, each.document, again)]).filter(([, form]) => form);
    if (!taken.length && !asking.length) return ingested(report, found.name);
    const rest = { ...report, failed: others.filter((each) => !asking.some(([own]) => own === each)) };
    const questions = [
      taken.length > 0 && replaceView(taken.map((each) => each.document), freeName(found), again),
      asking.map(([{ document }, form]) => [document !== found.name && el("h3", {}, document), form]),
    ];
    return ["unverified", [questions, ingested(rest, found.name)[1]], stored(report).length ? "partly added" : "not added"];
  };
  queue = queue.then(() => follow(line, upload, ended));
}

// The arguments of `line.end`. A file such as an archive gives documents of other names than `own`.
export function ingested(report, own) {
  const about = (name, text) => (name === own ? text : `${name}: ${text}`);
  const members = stored(report).filter((name) => name !== own);
  const details = [
    members.length > 0 && el("p", { class: "quiet" }, some(members)),
    report.skipped.length > 0 && el("p", { class: "quiet" }, `Skipped: ${some(report.skipped)}`),
    report.failed.map(({ document, error }) => failure(new Error(about(document, error)))),
    Object.entries(report.warnings).map(([name, texts]) => el("div", { "data-document": name }, warnings(texts.map((text) => about(name, text))))),
  ];
  const outcome = ["added", "updated", "unchanged"].find((name) => report[name].length);
  if (report.failed.length) return ["failed", details, outcome && "partly added"];
  return [outcome ? "done" : "skipped", details, outcome];
}

function replaceView(names, otherName, again) {
  const described = (name) => {
    const held = known.status?.documents.find((each) => each.name === name);
    const origin = held?.path ? `from ${held.path}` : "uploaded";
    return el("li", {}, el("b", {}, name), " ", held && quiet(joined([held.company, held.type, held.period?.label, counted(held.pages, "page"), origin])));
  };
  return [
    el("p", {}, `The corpus holds ${names.length > 1 ? "different documents of these names" : "a different document of this name"}:`),
    el("ul", { class: "losses" }, names.map(described)),
    el("p", { class: "bar" },
      el("button", { click: () => again({}, otherName) }, `Keep both, and add this as ${otherName}`),
      el("button", { click: () => again({ replace: true }) }, names.length > 1 ? "Replace them" : "Replace it"),
    ),
  ];
}

// Its path with the dropped folder's name, else its name with the first free number.
function freeName({ name, path }) {
  if (path !== name && path.endsWith(`/${name}`)) return path;
  const isHeld = (wanted) => known.status?.documents.some((each) => `${each.name}/`.startsWith(`${wanted}/`));
  const numbered = (number) => path.replace(/(\.[^./]*)?$/, ` (${number})$1`);
  let number = 2;
  while (isHeld(numbered(number))) number++;
  return numbered(number);
}

const stored = ({ added, updated, unchanged }) => [...added, ...updated, ...unchanged];
const some = (names) => names.slice(0, NAMES_SHOWN).join(", ") + (names.length > NAMES_SHOWN ? `, and ${names.length - NAMES_SHOWN} more` : "");
