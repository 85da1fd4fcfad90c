// Files that are dropped on a view, or chosen in it.

// A file that is dropped beside its place would replace the page.
for (const name of ["dragover", "drop"]) {
  addEventListener(name, (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
}

// `handle` gets `{ file, name, path, folder }` for each. `folder` is the dropped or chosen one that
// held it, if any, and `path` starts with that. `name` is as `tieout ingest` would give it: its path
// within the one folder, or within the folder that holds all that was dropped together.
export function onFiles(view, handle) {
  const zone = view.querySelector(".drop");
  for (const input of view.querySelectorAll("input[type=file]")) {
    input.addEventListener("change", () => {
      const found = [...input.files].map((file) => ({ file, path: (file.webkitRelativePath || file.name).split("/") }));
      input.value = "";
      if (found.length || input.webkitdirectory) handle(named(found, input.webkitdirectory));
    });
  }
  view.addEventListener("dragover", () => zone.classList.add("over"));
  view.addEventListener("dragleave", () => zone.classList.remove("over"));
  view.addEventListener("drop", async ({ dataTransfer }) => {
    zone.classList.remove("over");
    const items = [...dataTransfer.items].filter((item) => item.kind === "file");
    const dropped = items.map((item) => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      return entry?.isDirectory ? filesIn(entry, [entry.name]) : { file, path: [file.name] };
    });
    if (items.length) handle(named((await Promise.all(dropped)).flat(), items.length === 1));
  });
}

function named(found, isOneThing) {
  return found
    .filter(({ path }) => !path.slice(1).some(isPassedOver))
    .map(({ file, error, path }) => {
      const folder = path.length > 1 ? path[0] : null;
      return { file, error, folder, name: path.slice(folder && isOneThing ? 1 : 0).join("/"), path: path.join("/") };
    });
}

// What is hidden, a corpus's home, and the files by which Office locks a document.
const isPassedOver = (name) => /^(\.|~\$)|\.tieout$/.test(name);

// What cannot be opened has an `error` in place of its `file`.
async function filesIn(folder, path) {
  const [reader, found] = [folder.createReader(), []];
  const next = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  try {
    for (let entries = await next(); entries.length; entries = await next()) {
      for (const entry of entries.filter(({ name }) => !isPassedOver(name))) {
        const own = [...path, entry.name];
        found.push(await (entry.isDirectory ? filesIn(entry, own) : fileOf(entry, own)));
      }
    }
  } catch (error) {
    found.push({ error, path });
  }
  return found.flat();
}

const fileOf = (entry, path) => new Promise((resolve) => entry.file((file) => resolve({ file, path }), (error) => resolve({ error, path })));
