// The Tally section. It uploads the chosen file, and does so again whenever a setting changes.
import { byId } from "./page.js";
import { ProgressBar } from "./progress.js";
import { tallyReport, tallySummary } from "./report.js";
import { LatestRequest } from "./requests.js";
import { hideRounds, rewindRounds, showRounds } from "./rounds.js";
import { rememberValues } from "./settings.js";

const START_BYTES = 2 ** 20; // this much of a large file is checked before all of it is sent
const LARGE_BYTES = 8 * START_BYTES;

const form = byId("reading");
const progress = new ProgressBar(byId("progress"));
const tallyRequest = new LatestRequest();

let uploadLimit; // the most bytes that the server takes, and its words for refusing more
let file = null;
let isNewlyChosen; // if not, the file may have been edited since it was chosen

export function startTally(upload) {
  uploadLimit = upload;
  rememberValues(form);
  // Not on "change", which comes as the focus leaves, and would move what is being clicked.
  form.oninput = () => {
    isNewlyChosen = false;
    if (file) tallyFile();
  };
  form.onsubmit = (event) => event.preventDefault();
  byId("file").onchange = ({ target }) => {
    if (target.files.length > 0) chooseFile(target.files[0]);
    target.value = ""; // so that the same file can be chosen again, once mended
  };
  document.ondragover = (event) => event.preventDefault();
  document.ondrop = onDrop;
}

function onDrop(event) {
  const { files, items } = event.dataTransfer;
  if (files.length === 0) return;
  event.preventDefault();
  if (files.length > 1) refuseDrop("drop one file at a time; the command line adds up several");
  else if ([...items].some(isFolder)) refuseDrop("that is a folder: drop one of the files in it");
  else chooseFile(files[0]);
}

function isFolder(item) {
  return item.webkitGetAsEntry()?.isDirectory;
}

// Like a file that cannot be read, it takes the place of the last file and its result.
function refuseDrop(reason) {
  replaceFile(null);
  showError(reason);
}

function chooseFile(chosen) {
  replaceFile(chosen);
  tallyFile();
}

function replaceFile(chosen) {
  file = chosen;
  isNewlyChosen = true;
  tallyRequest.cancel();
  rewindRounds();
  hideRounds();
  show({});
  byId("tally").scrollIntoView({ block: "nearest" });
}

function tallyFile() {
  if (file.size > uploadLimit.limit) {
    showError(uploadLimit.refusal);
    return;
  }
  const query = new URLSearchParams(new FormData(form));
  query.set("name", file.name);
  byId("tallied").ariaBusy = true; // the last result stays, dimmed
  progress.start(`Reading ${file.name}…`);
  if (file.size >= LARGE_BYTES) checkStartThenUpload(query);
  else upload(query);
}

// A browser reads no answer until it has sent the whole file, so an error on an early line would
// wait for the end of the upload.
function checkStartThenUpload(query) {
  tallyRequest.sendFile(`api/check?${query}`, {
    file,
    bytes: START_BYTES,
    onAnswer: ({ error }) => (error ? showError(error) : upload(query)),
  });
}

function upload(query) {
  tallyRequest.sendFile(`api/tally?${query}`, {
    file,
    checkSize: !isNewlyChosen,
    onProgress: (event) => progress.update(event),
    onAnswer: (answer) => (answer.error ? showError(answer.error) : showTally(answer, query)),
  });
}

function showError(error) {
  hideRounds();
  show({ error });
}

function showTally(tally, query) {
  show({ report: tallyReport(tally), summary: tallySummary(file.name, tally) });
  showRounds({ file, query, lineCount: tally.lines });
}

function show({ error = "", report = [], summary = "" }) {
  progress.stop();
  byId("tallied").ariaBusy = false;
  byId("tally-error").textContent = error;
  byId("report").replaceChildren(...report);
  byId("tally-status").textContent = summary;
}
