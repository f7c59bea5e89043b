// Cards as the page draws them. What a hand means is for the server to say.
import { element } from "./page.js";

export const SUITS = { s: "♠", h: "♥", d: "♦", c: "♣" };
const SUIT_NAMES = { s: "spades", h: "hearts", d: "diamonds", c: "clubs" };
const CARD = /(10|[2-9tjqka])([cdhs])/gi;

// The cards of "As Ks" or "as?", or null for other text, such as a range.
export function cardsIn(text) {
  for (const [suit, symbol] of Object.entries(SUITS)) text = text.replaceAll(symbol, suit);
  if (/[^\s,?\ufe0f]/.test(text.replace(CARD, ""))) return null;
  return [...text.matchAll(CARD)].map(
    ([, rank, suit]) => rank.toUpperCase().replace("10", "T") + suit.toLowerCase(),
  );
}

function drawn(tag, [rank, suit], properties) {
  const face = [rank, SUITS[suit]].map((text) => element("span", {}, text));
  const ariaLabel = `${rank} of ${SUIT_NAMES[suit]}`;
  return element(tag, { className: `card ${suit}`, ariaLabel, ...properties }, ...face);
}

export const cardFace = (card) => drawn("span", card, { role: "img" });
export const cardButton = (card, onclick) => drawn("button", card, { value: card, onclick });
