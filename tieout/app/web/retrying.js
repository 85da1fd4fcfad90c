// A file that could be read with its password or its encoding.

import { el, onSubmit } from "./dom.js";

const NEEDS = [
  { sign: /needs its password/, field: "password", type: "password", told: "This PDF needs its password." },
  { sign: /password does not open/, field: "password", type: "password", told: "That password does not open this PDF." },
  { sign: /--encoding|no encoding/, field: "encoding", type: "text", told: "This file is not UTF-8 text. Give its encoding, such as cp1251 or shift_jis." },
];

// Asks for what `cause` says is lacking, and hands it to `retry` as a field. Else it is null.
export function retryView(cause, name, retry) {
  const need = NEEDS.find(({ sign }) => sign.test(cause));
  if (!need) return null;
  const input = el("input", { type: need.type, required: true, autocomplete: "off", "aria-label": `The ${need.field} of ${name}` });
  const form = el("form", { class: "bar retry" }, input, el("button", {}, "Try again"));
  onSubmit(form, () => retry({ [need.field]: input.value }));
  return [el("p", {}, need.told), form];
}
