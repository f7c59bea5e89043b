// Reads and draws cards, such as "As". What a hand means is for the server to say.
import { element } from "./page.js";

export const RANKS = [..."AKQJT98765432"];
export const SUITS = {
  s: { symbol: "♠", name: "spades" },
  h: { symbol: "♥", name: "hearts" },
  d: { symbol: "♦", name: "diamonds" },
  c: { symbol: "♣", name: "clubs" },
};

const CARD = /(10|[2-9tjqka])([cdhs])/gi;
// Phones put the invisible U+FE0F after a suit's symbol.
const ONLY_SEPARATORS = /^[\s,?\ufe0f]*$/;

// The cards of "As Ks" or "as?", or null for other text, such as a range.
export function cardsIn(text) {
  for (const [letter, { symbol }] of Object.entries(SUITS)) {
    text = text.replaceAll(symbol, letter);
  }
  if (!ONLY_SEPARATORS.test(text.replace(CARD, ""))) return null;
  return Array.from(text.matchAll(CARD), ([, rank, suit]) => plainRank(rank) + suit.toLowerCase());
}

export function plainRank(rank) {
  return rank.toUpperCase().replace("10", "T");
}

export function cardFace(card) {
  const face = cardElement("span", card);
  face.role = "img";
  return face;
}

export function cardButton(card, game) {
  const button = cardElement("button", card);
  button.value = card;
  if (!isInDeck(card, game)) {
    button.classList.add("missing");
    button.title = `Not in the ${game.name} deck`;
  }
  return button;
}

export function isInDeck([rank], game) {
  return game.ranks.includes(rank);
}

function cardElement(tag, [rank, suit]) {
  const { symbol, name } = SUITS[suit];
  const properties = { className: `card ${suit}`, ariaLabel: `${rank} of ${name}` };
  return element(tag, properties, element("span", {}, rank), element("span", {}, symbol));
}
