// The Odds section. Each change to the spot updates the address, and asks the server anew.
import { keepForBackButton, readAddress, writeAddress } from "./address.js";
import { counted, duration } from "./format.js";
import { byId, onSingleClick } from "./page.js";
import { activate, attachPicker, updatePicker } from "./picker.js";
import { LatestRequest } from "./requests.js";
import { FEWEST_PLAYERS, Spot } from "./spot.js";

const oddsRequest = new LatestRequest();
const latestTexts = new Map(); // of the last spot that was shown, by `sizesOf` its game

let games;
let spot;
let seed; // the page picks it, so that the odds, the grid's colours and the address share it

export function startOdds(allGames) {
  games = allGames;
  byId("game").onchange = (event) => changeGame(games[event.target.value]);
  byId("add").onclick = addPlayer;
  byId("clear").onclick = () => replaceSpot({ game: spot.game.name });
  window.onhashchange = openAddress;
  openAddress();
}

function openAddress() {
  const address = readAddress();
  seed = address.seed ?? String(Math.floor(Math.random() * 2 ** 32));
  showSpot(address.texts);
  // On a phone, the result that a link was sent for would be below the first screen.
  if (!spot.isBlank) byId("odds").scrollIntoView({ block: "nearest" });
}

// Hands of another size mean nothing in the new game, so they wait for one that they fit. The arrow
// keys pass through every game on the way to the one that is wanted.
function changeGame(game) {
  replaceSpot({ ...latestTexts.get(sizesOf(game)), game: game.name });
}

function sizesOf({ own, board }) {
  return `${own}+${board}`;
}

function addPlayer() {
  const texts = spot.texts;
  texts.hands.push("");
  showSpot(texts);
  if (spot.isBlank) return; // the first cards still go to the first player
  const added = spot.players.at(-1);
  activate(added);
  added.root.focus({ preventScroll: true }); // its text box would bring up a phone's keyboard
}

function removePlayer(seat) {
  const texts = spot.texts;
  texts.hands.splice(seat, 1);
  replaceSpot(texts);
  byId("add").focus({ preventScroll: true });
}

function replaceSpot(texts) {
  if (!spot.isBlank) keepForBackButton();
  showSpot(texts);
}

function showSpot(texts) {
  spot = new Spot(gameNamed(texts.game), texts, seed, onSpotChange);
  byId("game").value = texts.game;
  byId("add").disabled = spot.players.length >= spot.game.most;
  byId("fields").style.setProperty("--rows", spot.fields.length);
  byId("players").replaceChildren(...spot.players.map((player) => player.root));
  byId("table").replaceChildren(...spot.tableFields.map((field) => field.root));
  for (const [seat, player] of spot.players.entries()) {
    player.clearResult();
    player.part(".remove").hidden = spot.players.length <= FEWEST_PLAYERS;
    onSingleClick(player.part(".remove"), () => removePlayer(seat));
  }
  attachPicker(spot);
  onSpotChange();
}

// A link may name any game. An unknown one is laid out as hold'em, and the server refuses it.
function gameNamed(name) {
  return Object.hasOwn(games, name) ? games[name] : { ...games.holdem, name };
}

function onSpotChange() {
  for (const field of spot.fields) field.drawSlots();
  updatePicker();
  latestTexts.set(sizesOf(spot.game), spot.texts);
  writeAddress(spot.texts, spot.isBlank ? null : seed);
  if (spot.isBlank) {
    oddsRequest.cancel();
    showAnswer({}); // until there is a first card or range, every player has the same share
    return;
  }
  byId("fields").ariaBusy = true; // the last answer stays, dimmed
  byId("odds-status").textContent = "Working…";
  oddsRequest.send(`api/odds?seed=${seed}`, { body: spot.requestBody, onAnswer: showAnswer });
}

function showAnswer(answer) {
  const { error = "", rows = [], players } = answer;
  byId("fields").ariaBusy = false;
  byId("odds-error").textContent = error;
  byId("odds-status").textContent = error ? "" : statusOf(answer);
  for (const field of spot.fields) field.input.ariaInvalid = rows.includes(field.id);
  for (const [seat, field] of spot.players.entries()) {
    if (players) field.showResult(players[seat], answer);
    else field.clearResult();
  }
}

function statusOf({ exact, deals, seconds }) {
  if (!deals) return "Pick a first card, or type a range.";
  const work = `${counted(deals, "deal")} in ${duration(seconds)}`;
  return exact ? `Exact: ${work}` : `Sampled: ${work}; ± is one standard error`;
}
