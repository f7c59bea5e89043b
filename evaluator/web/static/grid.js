// The range grid: a button for each class of hands, which shows that class's pot share.
import { RANKS } from "./cards.js";
import { fillKeypad } from "./keypad.js";
import { byId, element } from "./page.js";
import { LatestRequest } from "./requests.js";

const WHOLE_CLASS = 0.9999; // a sum of weights may fall just short of 1
const LEGEND = "Numbers are % of the pot. Crossed out means blocked.";

const grid = byId("grid");
const status = byId("grid-status");
const classesRequest = new LatestRequest();
const sharesRequest = new LatestRequest();

// `onToggle` gets the name of a class, whether the range holds any of it, and whether the range
// holds nothing else.
export function drawGrid(game, onToggle) {
  const ranks = RANKS.filter((rank) => game.ranks.includes(rank));

  function toggle(button) {
    const held = [...grid.children].filter((other) => other.ariaPressed !== "false");
    const isHeld = held.includes(button);
    button.ariaPressed = !isHeld; // the next click may come before the server's answer
    onToggle(button.value, { isHeld, isLast: isHeld && held.length === 1 });
  }

  function cell(row, column) {
    const name = classAt(ranks, row, column);
    const button = element("button", { value: name, ariaPressed: "false" }, name);
    button.classList.toggle("pair", row === column);
    button.onclick = () => toggle(button);
    return button;
  }

  const indexes = [...ranks.keys()];
  const rows = indexes.map((row) => indexes.map((column) => cell(row, column)));
  fillKeypad(grid, rows);
}

// Pairs lie on the diagonal, suited hands above it and offsuit hands below.
function classAt(ranks, row, column) {
  if (row === column) return ranks[row] + ranks[row];
  if (row < column) return `${ranks[row]}${ranks[column]}s`;
  return `${ranks[column]}${ranks[row]}o`;
}

// Shows the range of the player in this seat. Its classes come quickly, and their shares later.
export function updateGrid(spot, seat, range) {
  clearShares();
  const query = new URLSearchParams({ range, game: spot.game.name });
  classesRequest.send(`api/grid?${query}`, { onAnswer: showClasses });
  if (range === "") return;
  status.textContent = "Working out each hand's pot share…";
  sharesRequest.send(`api/odds?by_hand&seed=${spot.seed}`, {
    body: spot.requestBody,
    onAnswer: (answer) => showShares(answer, seat),
  });
}

export function clearGrid() {
  classesRequest.cancel();
  showClasses({});
  clearShares();
}

function showClasses(fractionHeld) {
  for (const button of grid.children) {
    const fraction = fractionHeld[button.value] ?? 0;
    if (fraction > WHOLE_CLASS) button.ariaPressed = "true";
    else if (fraction > 0) button.ariaPressed = "mixed";
    else button.ariaPressed = "false";
  }
}

function clearShares() {
  sharesRequest.cancel();
  status.textContent = "";
  grid.classList.remove("coloured");
  for (const button of grid.children) delete button.dataset.share;
}

function showShares({ error, rows, players }, seat) {
  if (error) {
    const isShownWithOdds = rows?.length > 0; // a fault in a row fails the main request too
    status.textContent = isShownWithOdds ? "" : `The hands have no colours: ${error}`;
    return;
  }
  status.textContent = LEGEND;
  grid.classList.add("coloured");
  for (const button of grid.children) {
    const share = players[seat].by_class[button.value];
    if (share === undefined) continue;
    button.dataset.share = Math.round(100 * share);
    button.style.setProperty("--share", share);
  }
}
