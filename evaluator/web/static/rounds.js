// The rounds of the tallied file, a page at a time.
import { cardFace } from "./cards.js";
import { asker, byId, element, number } from "./page.js";

let current; // the file, the query that read it, and how many lines it has
let retry; // asks again with all of the file, if only its start was sent

function held(title, cards, name = "", won = false) {
  const faces = element("span", { className: "slots" }, ...cards.map(cardFace));
  const words = element("span", {}, element("b", {}, title), element("span", { className: "quiet" }, name));
  return element("div", { className: won ? "held won" : "held" }, faces, words);
}

function row({ line, hands, board, names, winners, verdict }) {
  const title = element("p", {}, element("b", {}, `Line ${number(line)}`), verdict);
  const players = hands.map((cards, seat) => held(`Player ${seat + 1}`, cards, names[seat], winners.includes(seat)));
  return element("li", {}, title, ...players, ...(board.length ? [held("Board", board)] : []));
}

const ask = asker(({ error, rounds = [], previous, next }) => {
  if (retry && !next) return retry();
  byId("rounds").ariaBusy = false;
  byId("round-list").replaceChildren(...rounds.map(row));
  byId("rounds-status").textContent = error ?? (rounds.length ? "" : "There is no round from that line on.");
  for (const [id, line] of Object.entries({ previous, next })) {
    Object.assign(byId(id), { disabled: !line, onclick: () => turnTo(line) });
  }
});

// The server keeps nothing, so the file goes up again: only as much as is likely to reach the line.
function turnTo(line, whole = false) {
  const { file, query, lines } = current;
  const size = whole ? file.size : Math.ceil((1.1 * file.size * line) / lines) + 2 ** 20;
  retry = size < file.size && (() => turnTo(line, true));
  byId("rounds").ariaBusy = true;
  byId("line").value = line;
  ask(`api/rounds?${query}&line=${line}`, file.slice(0, size));
}

// With no file, the list is put away.
export function listRounds(tallied) {
  byId("rounds").hidden = !(current = tallied);
  byId("round-list").replaceChildren();
  if (!current) return ask();
  byId("line").max = current.lines;
  byId("jump").onsubmit = (event) => {
    event.preventDefault();
    turnTo(byId("line").valueAsNumber);
  };
  turnTo(1);
}
