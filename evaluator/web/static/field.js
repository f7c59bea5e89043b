// One row of the spot: a player's hand, the board or the dead cards.
import { cardButton, cardsIn } from "./cards.js";
import { byId, element, percent } from "./page.js";

export class Field {
  // `size` is the number of cards that it takes; the dead cards have none.
  constructor(title, text, size, isPlayer, onChange) {
    Object.assign(this, { title, size, isPlayer, onChange });
    this.root = byId("field").content.firstElementChild.cloneNode(true);
    this.root.ariaLabel = this.part("label").textContent = title;
    this.input = this.part("input");
    this.input.id = this.part("label").htmlFor = title.toLowerCase().replace(" ", "-");
    this.input.value = text;
    this.input.placeholder = isPlayer ? "cards, or empty for random" : "none";
    this.input.oninput = onChange;
    this.part(".remove").ariaLabel = `Remove ${title}`;
    this.part(".actions").hidden = this.part(".result").hidden = !isPlayer;
  }

  part(selector) {
    return this.root.querySelector(selector);
  }

  // Its known cards, or null if it holds "random", a range or a slip.
  get cards() {
    const cards = cardsIn(this.input.value);
    return this.isPlayer && cards?.length > this.size ? null : cards;
  }

  get hasRoom() {
    return this.cards?.length < (this.size ?? Infinity);
  }

  // The text for the server: a hand that is still being filled has a ? for each empty slot.
  get question() {
    const text = this.input.value;
    if (!this.isPlayer || !this.hasRoom || text.includes("?")) return text;
    return text + "?".repeat(this.size - this.cards.length);
  }

  set(text) {
    this.input.value = text;
    this.onChange();
  }

  drawSlots() {
    const cards = this.cards;
    const slots = (cards ?? []).map((card) => {
      const button = cardButton(card, () => this.set(cards.filter((kept) => kept !== card).join("")));
      return Object.assign(button, { tabIndex: -1, title: "Take this card back" });
    });
    while (slots.length < (this.size ?? 1)) {
      slots.push(element("span", { className: "card empty" }, this.isPlayer ? "?" : ""));
    }
    this.part(".slots").replaceChildren(...slots);
  }

  // With no player, the result is blank.
  showResult(player, { deals, exact }) {
    const [win, tie] = player ? [player.wins / deals, player.ties / deals] : [0, 0];
    this.part(".win").style.width = percent(win);
    this.part(".tie").style.width = percent(tie);
    this.part(".share").textContent = player ? percent(player.equity) : "–";
    this.part(".name").textContent = player?.name ?? "";
    const error = player && !exact ? ` ±${percent(player.stderr)}` : "";
    const lose = percent(Math.max(1 - win - tie, 0));
    const isSplit = player && player.low_wins !== null;
    const halves = isSplit ? ` · high ${percent(player.high_wins / deals)} · low ${percent(player.low_wins / deals)}` : "";
    this.part(".detail").textContent = player
      ? `pot share${error} · win ${percent(win)} · tie ${percent(tie)} · lose ${lose}${halves}`
      : "pot share";
  }
}
