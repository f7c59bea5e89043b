// Requests to the server.
import { FILE_CHANGED, hasKeptItsSize, isReadableToItsEnd } from "./files.js";

const SERVER_DOWN = "the request failed: is `poker-evaluator serve` still running?";

// A series of requests in which each cancels the one before, so that a stale answer never shows.
// `onAnswer` gets the server's JSON, or an object with an `error`.
export class LatestRequest {
  #controller = new AbortController();

  async send(url, { body = null, onAnswer }) {
    const signal = this.#startNext();
    const answer = await fetchJson(url, { body, signal });
    if (!signal.aborted) onAnswer(answer ?? { error: SERVER_DOWN });
  }

  // `bytes` is how much of the file to send. `checkSize` first makes sure that it has not grown.
  async sendFile(url, { onAnswer, ...upload }) {
    const signal = this.#startNext();
    const answer = await uploadFile(url, { ...upload, signal });
    if (!signal.aborted) onAnswer(answer);
  }

  cancel() {
    this.#controller.abort();
  }

  #startNext() {
    this.cancel();
    this.#controller = new AbortController();
    return this.#controller.signal;
  }
}

async function uploadFile(url, { file, bytes = file.size, checkSize = false, onProgress, signal }) {
  if (!(await isReadableToItsEnd(file))) return { error: FILE_CHANGED };
  if (checkSize && !(await hasKeptItsSize(file, signal))) return { error: FILE_CHANGED };

  const answer = await fetchJson(url, { body: file.slice(0, bytes), onProgress, signal });
  if (answer) return answer;
  // A browser reports a file that changed during the upload just as it does a server that is down.
  return { error: (await isReadableToItsEnd(file)) ? SERVER_DOWN : FILE_CHANGED };
}

// Resolves to null if there is no answer. Unlike `fetch`, XMLHttpRequest reports upload progress.
async function fetchJson(url, { body, onProgress = null, signal }) {
  if (signal.aborted) return null;
  const request = new XMLHttpRequest();
  request.open(body === null ? "GET" : "POST", url);
  request.responseType = "json";
  request.upload.onprogress = onProgress;
  signal.onabort = () => request.abort();
  return new Promise((resolve) => {
    request.onloadend = () => resolve(request.response);
    request.send(body);
  });
}
