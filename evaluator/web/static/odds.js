// The odds: the fields hold the spot, the URL mirrors it, and each change asks the server anew.
import { Field } from "./field.js";
import { asker, byId, counted, duration } from "./page.js";
import { colourGrid, drawDeck, drawGrid, lightGrid, toggled } from "./pickers.js";

let games, game, players, board, dead;
let active; // the field that the deck or the grid fills
let onGrid = false;

const fields = () => [...players, ...(game.board ? [board] : []), dead];
const usedCards = () => fields().flatMap((field) => field.cards ?? []);

function spot() {
  const hands = players.map((player) => player.input.value);
  return { game: game.name, hands, board: board.input.value, dead: dead.input.value };
}

function spotInUrl() {
  const query = new URLSearchParams(location.hash.slice(1));
  const hands = query.has("hand") ? query.getAll("hand") : undefined;
  return { ...Object.fromEntries(query), hands };
}

function layOut({ game: name = "holdem", hands = ["", ""], ...table }) {
  game = Object.hasOwn(games, name) ? games[name] : { ...games.holdem, name }; // the server refuses it
  byId("game").value = name;
  players = hands.map((hand, seat) => playerField(hand, seat));
  board = new Field("Board", table.board ?? "", game.board, false, changed);
  dead = new Field("Dead", table.dead ?? "", null, false, changed);
  board.root.hidden = !game.board && !table.board;
  byId("players").replaceChildren(...players.map((player) => player.root));
  byId("table").replaceChildren(board.root, dead.root);
  for (const field of fields()) {
    const choose = () => field !== active && activate(field);
    field.root.addEventListener("click", choose, { capture: true });
    field.input.onfocus = choose;
  }
  const ranks = [...game.ranks].reverse();
  drawDeck(byId("deck"), ranks, pick);
  drawGrid(byId("grid"), ranks, toggle);
  byId("add").disabled = players.length >= game.most;
  activate(fields().find((field) => field.hasRoom) ?? dead);
  changed();
}

function playerField(hand, seat) {
  const field = new Field(`Player ${seat + 1}`, hand, game.own, true, changed);
  field.part(".random").onclick = () => field.set("random");
  field.part(".range").onclick = () => {
    activate(field, !onGrid);
    field.root.scrollIntoView({ block: "nearest" }); // on a phone, the grid would cover it
  };
  field.part(".range").hidden = game.own !== 2;
  field.part(".remove").onclick = () => {
    const hands = spot().hands.filter((_, other) => other !== seat);
    layOut({ ...spot(), hands });
    byId("add").focus();
  };
  if (game.own === 2) field.input.placeholder = "AsKs, or a range: QQ+,AKs";
  return field;
}

function activate(field, grid = false) {
  [active, onGrid] = [field, grid];
  drawPicker();
}

function drawPicker() {
  for (const field of fields()) {
    field.root.classList.toggle("active", field === active);
    field.part(".range").ariaPressed = field === active && onGrid;
    field.part(".remove").hidden = players.length <= 2;
  }
  byId("deck").hidden = onGrid;
  byId("grid").hidden = !onGrid;
  byId("prompt").textContent = `${active.title}: ${onGrid ? "toggle hands; each shows its pot share in %" : "pick cards"}`;
  const used = usedCards();
  for (const card of byId("deck").children) card.ariaDisabled = used.includes(card.value);
  askGrid(onGrid && `api/grid?${new URLSearchParams({ range: gridRange(), game: game.name })}`);
  colourGrid(byId("grid"), {});
  askColours(onGrid && gridRange() && "api/odds?by_hand", question());
}

// A first toggle starts a range afresh, in place of "random" or a single hand.
const gridRange = () => (active.cards || /^\s*random\s*$/i.test(active.input.value) ? "" : active.input.value);

function toggle(name, isHeld) {
  active.set(toggled(gridRange(), name, isHeld));
}

// A full field, or one that holds no cards, starts again from this one.
function pick(card) {
  if (usedCards().includes(card)) return;
  const field = active;
  field.set([...(field.hasRoom ? field.cards : []), card].join(""));
  if (!field.hasRoom) activate(fields().slice(fields().indexOf(field)).find((next) => next.hasRoom) ?? dead);
}

function changed() {
  const { hands, ...table } = spot();
  const query = [...Object.entries(table).filter(([, text]) => text), ...hands.map((h) => ["hand", h])];
  history.replaceState(null, "", `#${new URLSearchParams(query)}`);
  fields().forEach((field) => field.drawSlots());
  drawPicker();
  // Until there is a first card or range, every player has the same share.
  const isEmpty = fields().every(({ input }) => /^[\s?]*(random)?\s*$/i.test(input.value));
  showOdds(isEmpty ? {} : null);
  askOdds(!isEmpty && "api/odds", question());
}

const question = () => JSON.stringify({ ...spot(), hands: players.map((player) => player.question) });

// With no answer yet, the last one stays, dimmed.
function showOdds(answer) {
  byId("fields").ariaBusy = !answer;
  byId("odds-status").textContent = !answer ? "Working…" : answer.error ? "" : status(answer);
  if (!answer) return;
  players.forEach((field, seat) => field.showResult(answer.players?.[seat], answer));
  byId("odds-error").textContent = answer.error ?? "";
}

const askOdds = asker(showOdds);
const askGrid = asker((held) => lightGrid(byId("grid"), held));
const askColours = asker((answer) => {
  colourGrid(byId("grid"), answer.players?.[players.indexOf(active)].by_class ?? {});
});

function status({ exact, deals, seconds, notes }) {
  if (!deals) return "Pick a first card, or type a range.";
  const work = `${counted(deals, "deal")} in ${duration(seconds)}`;
  const method = exact ? `Exact: ${work}` : `Sampled: ${work}; ± is one standard error`;
  return [method, ...notes.map((note) => `Note: ${note}`)].join("\n");
}

export function startOdds(allGames) {
  games = allGames;
  byId("game").onchange = ({ target: { value: name } }) => {
    // Hands of another size mean nothing in the new game.
    const fits = games[name].own === game.own && games[name].board === game.board;
    layOut({ ...(fits ? spot() : {}), game: name });
  };
  byId("add").onclick = () => layOut({ ...spot(), hands: [...spot().hands, "random"] });
  byId("clear").onclick = () => layOut({ game: game.name });
  window.onhashchange = () => layOut(spotInUrl());
  layOut(spotInUrl());
}
