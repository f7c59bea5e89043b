// What both halves of the page are made of. Text is only ever set as text.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const number = (value) => value.toLocaleString("en", { maximumFractionDigits: 3 });
export const percent = (share, digits = 2) => `${(100 * share).toFixed(digits)}%`;
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

export function duration(seconds) {
  const units = [["s", 1], ["ms", 1e-3], ["µs", 1e-6], ["ns", 1e-9]];
  const [unit, size] = units.find(([, size]) => seconds >= size) ?? units.at(-1);
  return `${Number((seconds / size).toPrecision(3))} ${unit}`;
}

// Returns a function that asks the server. Each question cancels the one before, so `show` gets
// only the latest answer, or its `error`. Asking with no URL just cancels. Unlike `fetch`,
// XMLHttpRequest tells how much has been sent.
export function asker(show, onProgress = null) {
  let latest;
  return (url, body) => {
    latest?.abort();
    if (!url) return;
    const request = (latest = new XMLHttpRequest());
    const failure = { error: "the request failed: is `poker-evaluator serve` still running?" };
    request.open(body ? "POST" : "GET", url);
    request.responseType = "json";
    request.upload.onprogress = onProgress;
    request.onload = request.onerror = () => show(request.response ?? failure);
    request.send(body);
  };
}
