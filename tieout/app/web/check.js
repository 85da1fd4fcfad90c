import { post, save } from "./api.js";
import { opener, placeOf, sourceList, working } from "./claims.js";
import { onRemoval } from "./corpus.js";
import { badge, el, failure, fill, formData, grid, markCurrent, onSubmit, present, spelled, valuesOf, warnings } from "./dom.js";
import { onFiles } from "./dropping.js";
import { retryView } from "./retrying.js";
import { closeViewer } from "./viewer.js";

const OUTCOMES = ["supported", "derived", "contradicted", "not_found"];
const view = document.querySelector("#view-check");
const [form, result] = [view.querySelector("form"), view.querySelector(".result")];
let cited = []; // The documents of the report that is shown.

onSubmit(form, () => check(() => post("check", valuesOf(form)), failure));

onFiles(view, (files) => {
  if (files.length === 1) return checkFile(files[0].file, {});
  fill(result, failure(new Error(files.length ? "give one memo at a time" : "that folder holds no files")));
});

onRemoval((names) => {
  const gone = names.find((name) => cited.includes(name));
  if (gone) fill(result, warnings([`${gone} has been removed, and the last check cited it. Check the memo again.`]));
});

function checkFile(file, options) {
  const { text: _, ...filters } = valuesOf(form);
  const refused = (error) => retryView(error.message, file.name, (more) => checkFile(file, more)) ?? failure(error);
  check(() => post("check/file", formData({ ...filters, ...options, file })), refused);
}

function check(send, refused) {
  closeViewer();
  cited = [];
  present(result, "Checking each figure…", () => send().then(reportView, refused));
}

function reportView(report) {
  cited = Object.keys(report.sources);
  const finding = el("div", { class: "finding" });
  const choose = (figure) => (event) => {
    fill(finding, findingView(figure));
    if (figure.citations.length) return opener(figure.citations[0])(event);
    closeViewer();
    markCurrent(event.currentTarget);
  };
  const button = (figure) => el("button",
    { class: `figure ${figure.status}`, click: choose(figure), title: spelled(figure.status), "aria-label": `${figure.text}, ${spelled(figure.status)}` },
    figure.text,
  );
  const workpaper = (format) => () =>
    save(`checks/${report.id}/workpaper?format=${format}`, `${report.memo.replace(/\.\w+$/, "")}-workpaper.${format}`)
      .catch((error) => fill(finding, failure(error)));
  const count = (status) => report.figures.filter((figure) => figure.status === status).length;
  const row = (figure) => [button(figure), badge(figure.status), [says(figure), el("div", { class: "quiet" }, places(figure))]];
  return [
    el("article", { class: "card", "aria-label": "Checked memo" },
      el("div", { class: "bar" },
        OUTCOMES.filter(count).map((status) => badge(status, `${count(status)} ${spelled(status)}`)),
        !report.figures.length && "The memo has no figures.",
        el("span", { class: "quiet push" },
          "Workpaper: ",
          el("button", { class: "plain", click: workpaper("xlsx"), "aria-label": "Workpaper for Excel" }, "Excel"),
          " · ",
          el("button", { class: "plain", click: workpaper("html"), "aria-label": "Workpaper as HTML" }, "HTML"),
        ),
      ),
      warnings(report.warnings),
      el("div", { class: "memo" }, marked(report, button)),
      finding,
    ),
    report.figures.length > 0 && el("div", { class: "card" }, grid(["Figure", "Status", "What the reports say"], report.figures.map(row))),
  ];
}

// The offsets count code points, which a JavaScript string does not.
function marked({ text, figures }, button) {
  const characters = [...text];
  const parts = figures.map((figure, index) => [characters.slice(figures[index - 1]?.end ?? 0, figure.start).join(""), button(figure)]);
  return [parts, characters.slice(figures.at(-1)?.end ?? 0).join("")];
}

const says = ({ expected, reason }) => [expected?.text, reason && `${reason}.`].filter(Boolean).join(" ");
const places = ({ citations }) => [...new Set(citations.map(placeOf))].join("; ");

const findingView = (figure) => [
  el("h3", {}, `${figure.text}: ${spelled(figure.status)}`),
  el("p", {}, says(figure)),
  figure.expected && working(figure.expected),
  el("p", {}),
  sourceList(figure.citations),
];
