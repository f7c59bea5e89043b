// The rounds of the tallied file, a page at a time.
import { cardFace } from "./cards.js";
import { number } from "./format.js";
import { byId, element } from "./page.js";
import { ProgressBar } from "./progress.js";
import { LatestRequest } from "./requests.js";

// Lines differ in length, so a little more is sent than lines of the mean length would need.
const MARGIN_FACTOR = 1.1;
const MARGIN_BYTES = 2 ** 20;

const progress = new ProgressBar(byId("rounds-progress"));
const pageRequest = new LatestRequest();

let tallied; // the file, the query that it was read with, and its number of lines
let askedLine = null; // null until the user turns to a line

byId("jump").onsubmit = (event) => {
  event.preventDefault();
  turnTo(byId("line").valueAsNumber);
};

// The list opens at the line where it was, so that a round can be compared between two games.
export function showRounds(newlyTallied) {
  tallied = newlyTallied;
  byId("rounds").hidden = false;
  byId("line").max = tallied.lineCount;
  if (askedLine === null) openAt(1);
  else turnTo(Math.min(askedLine, tallied.lineCount));
}

export function rewindRounds() {
  askedLine = null;
}

export function hideRounds() {
  pageRequest.cancel();
  showPage({});
  byId("rounds").hidden = true;
}

function turnTo(line) {
  askedLine = line;
  openAt(line);
}

function openAt(line) {
  byId("line").value = line;
  byId("round-list").ariaBusy = true;
  byId("rounds-error").textContent = "";
  byId("rounds-status").textContent = "";
  progress.start(`Reading the file as far as line ${number(line)}…`);
  requestPage(line, bytesToReach(line));
}

function bytesToReach(line) {
  const meanLineBytes = tallied.file.size / tallied.lineCount;
  return Math.ceil(MARGIN_FACTOR * meanLineBytes * line) + MARGIN_BYTES;
}

// The server keeps nothing, so the start of the file is sent again for each page.
function requestPage(line, bytes) {
  const { file, query } = tallied;
  pageRequest.sendFile(`api/rounds?${query}&line=${line}`, {
    file,
    bytes,
    checkSize: bytes >= file.size, // the check reads the whole file, which would slow an early page
    onProgress: (event) => progress.update(event),
    onAnswer: (page) => {
      const mayBeCutShort = bytes < file.size && !page.next;
      if (mayBeCutShort) requestPage(line, file.size);
      else showPage(page);
    },
  });
}

function showPage({ error = "", rounds, previous, next }) {
  progress.stop();
  byId("round-list").ariaBusy = false;
  byId("round-list").replaceChildren(...(rounds ?? []).map(roundItem));
  byId("rounds-error").textContent = error;
  byId("rounds-status").textContent = rounds ? noteOnAskedLine(rounds[0]) : "";
  pointButtonAt(byId("previous"), previous);
  pointButtonAt(byId("next"), next);
}

function noteOnAskedLine(firstRound) {
  if (askedLine === null || askedLine === firstRound?.line) return "";
  const missing = `Line ${number(askedLine)} has no round, or was left out as bad.`;
  if (!firstRound) return `${missing} No round comes after it.`;
  return `${missing} The next round is on line ${number(firstRound.line)}.`;
}

function pointButtonAt(button, line) {
  button.ariaDisabled = !line; // unlike `disabled`, this lets it keep the keyboard's focus
  button.onclick = line ? () => turnTo(line) : null;
}

function roundItem({ line, hands, board, names, winners, verdict }) {
  const hasOpponents = hands.length > 1;
  const item = element("li");
  item.append(element("p", {}, element("b", {}, `Line ${number(line)}`), verdict));
  for (const [seat, cards] of hands.entries()) {
    const hand = heldCards(hasOpponents ? `Player ${seat + 1}` : "Hand", cards, names[seat]);
    hand.classList.toggle("won", hasOpponents && winners.includes(seat));
    item.append(hand);
  }
  if (board.length > 0) item.append(heldCards("Board", board, ""));
  return item;
}

function heldCards(title, cards, handName) {
  const faces = element("span", { className: "slots" }, ...cards.map(cardFace));
  const name = element("span", { className: "quiet" }, handName);
  const words = element("span", {}, element("b", {}, title), name);
  return element("div", { className: "held" }, faces, words);
}
