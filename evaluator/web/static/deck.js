// The deck, from which cards are picked for the active row.
import { RANKS, SUITS, cardButton, isInDeck } from "./cards.js";
import { fillKeypad } from "./keypad.js";
import { byId } from "./page.js";

const deck = byId("deck");

export function drawDeck(game, onPick) {
  function button(card) {
    const made = cardButton(card, game);
    made.onclick = () => {
      if (made.ariaDisabled !== "true") onPick(card);
    };
    return made;
  }

  const rows = Object.keys(SUITS).map((suit) => RANKS.map((rank) => button(rank + suit)));
  fillKeypad(deck, rows);
}

// `isLocked` says that the active row takes no card.
export function updateDeck(spot, isLocked) {
  const used = spot.usedCards;
  deck.classList.toggle("locked", isLocked);
  for (const button of deck.children) {
    // Unlike `disabled`, this lets a card keep the keyboard's focus.
    button.ariaDisabled = used.includes(button.value) || !isInDeck(button.value, spot.game);
  }
}
