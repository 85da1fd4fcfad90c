// All that the page shows is made here, from text nodes. No string is ever parsed as HTML.

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== null && value !== undefined && value !== false) element.setAttribute(name, value);
  }
  return fill(element, children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

export const el = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const quiet = (...text) => el("span", { class: "quiet" }, text);
export const failure = (error) => el("p", { class: "error", role: "alert" }, sentence(error.message));
export const warnings = (texts) => texts.map((text) => el("p", { class: "warning" }, sentence(text)));
export const badge = (status, text) => el("span", { class: `status ${status}` }, text ?? spelled(status));
export const spelled = (status) => status.replace("_", " ");
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
export const joined = (parts) => parts.filter(Boolean).join(" · ");

// A message may open with a file's name, whose case must stay.
const sentence = (text) => text.replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase());

export function grid(headers, rows, right = []) {
  const side = (column) => ({ class: right.includes(column) && "right" });
  return el("div", { class: "wide" }, el("table", {},
    el("thead", {}, el("tr", {}, headers.map((text, n) => el("th", { scope: "col", ...side(n) }, text)))),
    el("tbody", {}, rows.map((row) => el("tr", {}, row.map((content, n) => el("td", side(n), content))))),
  ));
}

// Shows what `work` gives, or why it failed, unless a later call has overtaken it.
export async function present(target, waiting, work) {
  const turn = (target.turn = Symbol());
  if (waiting) fill(target, el("p", { class: "quiet" }, waiting));
  const content = await work().catch(failure);
  if (target.turn === turn) fill(target, content);
  return target.turn === turn;
}

// Empties what `present` has filled, and drops the work that is on its way there.
export function withdraw(target) {
  target.turn = null;
  fill(target);
}

export function formData(fields) {
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) body.append(name, value);
  return body;
}

export function onSubmit(form, handle) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    handle();
  });
}

// The fields that are filled in, as the API takes them.
export function valuesOf(form) {
  const given = [...new FormData(form)].filter(([, value]) => value !== "");
  return Object.fromEntries(given.map(([name, value]) => [name, name === "documents" ? [value] : value]));
}

export function submitWith(form, question) {
  form.elements.question.value = question;
  form.requestSubmit();
}

export function markCurrent(button) {
  for (const other of document.querySelectorAll("main button[aria-current]")) other.removeAttribute("aria-current");
  button?.setAttribute("aria-current", "true");
}
