// The server's routes. Addresses are relative, so the page also works below a proxy's path.

const login = document.querySelector("#login");
let asking = null;

// `tieout serve` gives the token in the address. It leaves that at once, and stays with the tab.
const address = new URL(location);
if (address.searchParams.has("token")) {
  sessionStorage.setItem("token", tokenIn(address.href));
  address.searchParams.delete("token");
  history.replaceState(null, "", address);
}

export class ApiError extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

const json = async (reply) => JSON.parse(await (await reply).text());
export const get = (path) => json(request("GET", path));
export const blob = (path) => request("GET", path);
export const remove = (path) => json(request("DELETE", path));
export const post = (path, body, onProgress) => json(request("POST", path, body, onProgress));
export const documentPath = (name) => `documents/${encodeURIComponent(name)}`;

export async function save(path, name) {
  const link = document.createElement("a");
  Object.assign(link, { href: URL.createObjectURL(await blob(path)), download: name }).click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

async function request(method, path, body, onProgress) {
  const token = sessionStorage.getItem("token");
  const { status, response } = await send(method, path, body, token, onProgress);
  if (status === 401) {
    if (token === sessionStorage.getItem("token")) await (asking ??= askForToken(token));
    return request(method, path, body, onProgress);
  }
  if (status >= 200 && status < 300) return response;
  const cause = await response?.text().then((text) => JSON.parse(text).error).catch(() => null);
  const error = new ApiError(status, cause ?? (status ? `the server answered ${status}` : "the server does not answer"));
  if (status === 0 || status === 503) dispatchEvent(new CustomEvent("outage", { detail: error }));
  throw error;
}

// Not fetch, which does not tell how far an upload has come.
function send(method, path, body, token, onProgress) {
  const call = new XMLHttpRequest();
  const isJson = body && !(body instanceof FormData);
  call.open(method, `v1/${path}`);
  call.responseType = "blob";
  if (token) call.setRequestHeader("Authorization", `Bearer ${token}`);
  if (isJson) call.setRequestHeader("Content-Type", "application/json");
  if (onProgress) call.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
  call.send(isJson ? JSON.stringify(body) : body);
  return new Promise((resolve) => (call.onloadend = () => resolve(call)));
}

// Of a token, or of an address that has one. No header can carry other characters.
function tokenIn(text) {
  const token = (URL.canParse(text) && new URL(text).searchParams.get("token")) || text;
  return token.trim().replace(/[^!-~]/g, "?");
}

function askForToken(refused) {
  const input = login.querySelector("input");
  login.querySelector(".error").hidden = !refused;
  input.value = "";
  login.showModal();
  return new Promise((resolve) => {
    login.onclose = () => {
      sessionStorage.setItem("token", tokenIn(input.value.trim()));
      asking = null;
      resolve();
    };
  });
}
