// The source beside the work: a PDF's page with the citation lit up, or what was read from a file.

import { blob, documentPath, get, save } from "./api.js";
import { onRemoval } from "./corpus.js";
import { el, failure, fill, markCurrent, warnings } from "./dom.js";
import { readingView } from "./reading.js";

const viewer = document.querySelector("#viewer");
const [title, pageInput, pageCount, notes, panes] = ["h2", "input", ".quiet", ".notes", ".panes"].map((part) => viewer.querySelector(part));
const tool = (name) => viewer.querySelector(`[data-does=${name}]`);
let shown = null; // { document, page, pages, cited }
let [origin, picture, latest] = [null, null, 0];

// `source` is a citation or a hit. One without an id is just its page.
export function showSource(source, from, takesFocus) {
  open(from, takesFocus, false);
  return load(async () => {
    if (!source.id) return { document: source.document, page: source.page };
    const span = source.kind === "span" ? { start: source.start, end: source.end } : {};
    // A figure gets a ring, which would hide the neighbours of a passage's lines.
    const isFigure = source.kind === "cell" || (source.kind === "span" && source.value !== null);
    const cited = { ...(await get(`sources/${source.id}?${new URLSearchParams(span)}`)), ...span, isFigure };
    return { document: cited.document, page: cited.page, cited };
  });
}

export function showDocument(name, from) {
  open(from, true, true);
  return load(async () => ({ document: name, page: 1 }));
}

export function closeViewer() {
  latest++;
  if (viewer.contains(document.activeElement)) origin?.focus();
  viewer.hidden = true;
  markCurrent(null);
}

onRemoval((names) => {
  if (!names.includes(shown?.document)) return;
  closeViewer();
  clear();
  URL.revokeObjectURL(picture);
});

function open(from, takesFocus, isBeside) {
  if (viewer.hidden) {
    clear();
    toggle("beside", isBeside);
  }
  origin = from;
  viewer.hidden = false;
  markCurrent(from);
  if (takesFocus) viewer.focus();
}

function clear() {
  shown = null;
  pageInput.value = "";
  for (const part of [title, notes, panes, pageCount]) fill(part);
}

async function load(find) {
  const turn = ++latest;
  panes.ariaBusy = "true";
  try {
    const wanted = await find();
    const path = `${documentPath(wanted.document)}/pages/${wanted.page}`;
    const page = await get(path);
    const content = await contentOf(page, path, wanted.cited);
    if (turn !== latest) return;
    shown = { ...wanted, pages: page.pages };
    URL.revokeObjectURL(picture);
    fill(panes, content);
    picture = panes.querySelector("img")?.src;
    describe(page, wanted.cited);
    for (const mark of [".highlight", ".reading .cited, .reading mark"]) reveal(panes.querySelector(mark));
  } catch (error) {
    if (turn !== latest) return;
    clear();
    fill(notes, failure(error));
  }
  panes.ariaBusy = "false";
}

async function contentOf(page, path, cited) {
  const pane = (name, content) => el("div", { class: "pane", tabindex: 0, role: "group", "aria-label": name }, content);
  if (!page.picture) return pane("What was read", await readingView(page.blocks, cited, () => {}));
  const { width, height } = page.picture;
  const image = el("img", { src: URL.createObjectURL(await blob(`${path}/image`)), alt: `Page ${page.page} of ${page.document}` });
  const sheet = el("div", { class: "sheet" });
  sheet.style.aspectRatio = `${width} / ${height}`;
  const light = (boxes, isSoft) => fill(sheet, image, boxes.map((box) => highlight(box, page.picture, isSoft)));
  light(cited?.page === page.page ? cited.boxes : [], !cited?.isFigure);
  if (!isOn("beside")) return pane("The page", sheet);
  const tables = page.blocks.filter((block) => block.kind === "table");
  const onCell = (cell) => {
    light(cell.page === page.page && cell.bbox ? [cell.bbox] : [], false);
    reveal(sheet.querySelector(".highlight"), "nearest");
  };
  const read = tables.length ? await readingView(tables, cited, onCell) : el("p", { class: "quiet" }, "No table was read on this page.");
  return [pane("The page", sheet), pane("Its tables, as read", read)];
}

function highlight([left, top, right, bottom], { width, height }, isSoft) {
  const box = el("div", { class: `highlight ${isSoft ? "soft" : ""}`, role: "img", "aria-label": "The cited place" });
  const share = (length, whole) => `${(100 * length) / whole}%`;
  Object.assign(box.style, { left: share(left, width), top: share(top, height), width: share(right - left, width), height: share(bottom - top, height) });
  return box;
}

function describe(page, cited) {
  fill(title, page.document).title = page.document;
  Object.assign(pageInput, { value: page.page, max: page.pages });
  fill(pageCount, `of ${page.pages}`);
  // A button that is disabled under the focus would lose it.
  for (const [name, isAtEnd] of [["back", page.page === 1], ["on", page.page === page.pages]]) {
    if (isAtEnd && document.activeElement === tool(name)) pageInput.focus();
    tool(name).disabled = isAtEnd;
  }
  tool("zoom").hidden = tool("beside").hidden = !page.picture;
  viewer.classList.toggle("beside", isOn("beside") && Boolean(page.picture));
  const isCitedPage = page.picture && cited?.page === page.page;
  fill(notes, warnings([
    ...page.warnings,
    isCitedPage && !cited.exact && "the words could not be placed, so their whole paragraph is lit up",
    isCitedPage && !cited.boxes.length && "its place on this page is not known; Tables shows what was read",
  ].filter(Boolean)));
}

function reveal(mark, place = "center") {
  mark?.scrollIntoView({ block: place, inline: place });
}

const isOn = (name) => tool(name).ariaPressed === "true";
const toggle = (name, value = !isOn(name)) => (tool(name).ariaPressed = String(value));
const turnTo = (page) => shown && load(async () => ({ ...shown, page: Math.max(1, Math.min(page, shown.pages)) }));

const actions = {
  back: () => turnTo(shown?.page - 1),
  on: () => turnTo(shown?.page + 1),
  zoom() {
    viewer.classList.toggle("zoomed", toggle("zoom") === "true");
    reveal(panes.querySelector(".highlight"));
  },
  beside() {
    toggle("beside");
    turnTo(shown?.page);
  },
  save: () => shown && save(`${documentPath(shown.document)}/file`, shown.document.split("/").at(-1)).catch((error) => fill(notes, failure(error))),
  close: closeViewer,
};
for (const [name, action] of Object.entries(actions)) tool(name).addEventListener("click", action);
pageInput.addEventListener("change", () => turnTo(Math.round(pageInput.valueAsNumber) || 1));
addEventListener("keydown", ({ key }) => key === "Escape" && closeViewer());
