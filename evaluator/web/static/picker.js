// The picker shows the deck or the range grid, and fills the active row from it.
import { drawDeck, updateDeck } from "./deck.js";
import { clearGrid, drawGrid, updateGrid } from "./grid.js";
import { byId } from "./page.js";
import { withClass, withoutClass } from "./ranges.js";

const picker = byId("picker");
const narrowScreen = matchMedia("(max-width: 60rem) and (orientation: portrait)"); // as in odds.css

let spot;
let active; // the row that the picker fills
let showsGrid;

// Call this once the spot's rows are in the page.
export function attachPicker(newSpot) {
  spot = newSpot;
  active = spot.firstFieldWithRoom;
  showsGrid = false;
  active.root.after(picker);
  drawDeck(spot.game, pickCard);
  drawGrid(spot.game, toggleClass);

  for (const field of spot.fields) {
    // A press of the mouse waits for its click, which would be lost if the page moved under it.
    field.root.addEventListener("focusin", ({ target }) => {
      if (target.matches(":focus-visible")) activate(field);
    });
    field.root.addEventListener("click", () => activate(field), { capture: true });
  }
  for (const player of spot.players) {
    player.part(".range").onclick = toggleGrid;
  }
}

export function updatePicker() {
  for (const field of spot.fields) {
    field.root.classList.toggle("active", field === active);
  }
  for (const player of spot.players) {
    player.part(".range").ariaPressed = player === active && showsGrid;
  }
  byId("prompt").textContent = prompt();
  byId("deck").hidden = showsGrid;
  byId("grid").hidden = !showsGrid;
  updateDeck(spot, !takesCard(active));
  if (showsGrid) updateGrid(spot, spot.players.indexOf(active), rangeOf(active));
  else clearGrid();
}

export function activate(field) {
  if (field === active) return;
  active = field;
  showsGrid = false;
  movePickerAfter(field);
  updatePicker();
}

// In the document the picker follows the active row, so that Tab reaches it without passing
// through another row, which would become active. The style sheet keeps it in one place on screen.
function movePickerAfter(field) {
  const focused = document.activeElement;
  field.root.after(picker);
  if (picker.contains(focused)) focused.focus({ preventScroll: true }); // moving it lost the focus
}

function toggleGrid() {
  showsGrid = !showsGrid;
  updatePicker();
  uncoverRows();
}

// On a narrow screen the picker lies over the rows, and stays where it is while they scroll. This
// shows as many of them as fit, and always the active one.
function uncoverRows() {
  if (!narrowScreen.matches) return;
  byId("odds").scrollIntoView();
  active.root.scrollIntoView({ block: "nearest" });
}

function prompt() {
  if (showsGrid) return `${active.title}: toggle hands`;
  if (takesCard(active)) return `${active.title}: pick cards`;
  if (active.cards) return `${active.title} is full: take a card back, or choose another row`;
  return `${active.title}: empty its box to pick cards, or choose another row`;
}

function takesCard(field) {
  return field.hasRoom || (field.isBlank && field.size > 0);
}

function pickCard(card) {
  if (!takesCard(active)) return;
  const held = active.cards ?? [];
  active.edit([...held, card].join(""));
  if (!active.hasRoom) activate(spot.firstFieldWithRoom);
  // A deck that is partly below the screen would move with the page, from under the finger.
  if (picker.getBoundingClientRect().bottom <= innerHeight + 1) uncoverRows();
}

// The grid starts empty in place of "random" or a single hand.
function rangeOf(player) {
  return player.isBlank || player.cards ? "" : player.text;
}

function toggleClass(name, { isHeld, isLast }) {
  const range = rangeOf(active);
  if (range === "") active.overwrite(name);
  else if (isLast) active.edit(""); // and not "QQ+,AA:0,KK:0,QQ:0"
  else if (isHeld) active.edit(withoutClass(range, name));
  else active.edit(withClass(range, name));
}
