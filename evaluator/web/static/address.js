// Keeps the spot in the page's address, so that a link or the Back button restores it.
import { withoutPlusAfterConnectors } from "./ranges.js";

const LINK_VERSION = "2";
const SEED_LIMIT = 2n ** 64n;

// In an address, a plus stands for a space, and links from version 1.1 use it so. But someone who
// types "22+,ATo+" means a plus. It is one where it ends a term that names a class of hands. Those
// older links are not mistaken for this, because they escape the punctuation between terms.
const TERM_START = String.raw`^hand=|[,;\]]\+?|%20`;
const HAND_CLASS = "(?:10|[2-9tjqka]){2}[so]?";
const TERM_END = String.raw`$|[,;:\[]|%20`;
const TYPED_PLUS = new RegExp(`((?:${TERM_START})${HAND_CLASS})\\+(?=${TERM_END})`, "gi");

// The text of each part of the spot, and the seed if the address has a valid one.
export function readAddress() {
  const parameters = location.hash.slice(1).split("&").map(escapeTypedPluses);
  const query = new URLSearchParams(parameters.join("&"));
  const texts = {
    game: query.get("game") ?? "holdem",
    hands: query.getAll("hand"),
    board: query.get("board") ?? "",
    dead: query.get("dead") ?? "",
  };
  // Links from before version 2 have no `v`. In them, 76s+ means 76s, and is not refused.
  if (!query.has("v")) texts.hands = texts.hands.map(withoutPlusAfterConnectors);
  const seed = query.get("seed") ?? "";
  return { texts, seed: isSeed(seed) ? seed : null };
}

export function writeAddress({ game, hands, board, dead }, seed) {
  const query = new URLSearchParams({ v: LINK_VERSION, game });
  if (board) query.append("board", board);
  if (dead) query.append("dead", dead);
  for (const hand of hands) query.append("hand", hand);
  if (seed !== null) query.append("seed", seed);
  const unambiguous = query.toString().replaceAll("+", "%20");
  history.replaceState(null, "", `#${unambiguous}`);
}

// Call this before a change that discards work. Other changes add nothing to the history.
export function keepForBackButton() {
  history.pushState(null, "", location.href);
}

function escapeTypedPluses(parameter) {
  return parameter.replace(TYPED_PLUS, "$1%2B");
}

function isSeed(text) {
  return /^\d+$/.test(text) && BigInt(text) < SEED_LIMIT;
}
