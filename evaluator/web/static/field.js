// The rows of a spot: a player's hand, the board or the dead cards.
import { keepForBackButton } from "./address.js";
import { cardButton, cardsIn } from "./cards.js";
import { percent } from "./format.js";
import { byId, element, onSingleClick } from "./page.js";

export class CardField {
  emptySlotText = "";

  // `size` is the most cards that the row takes.
  constructor({ title, text, size, game, onChange }) {
    this.id = title.toLowerCase().replace(" ", "-");
    this.title = title;
    this.size = size;
    this.game = game;
    this.onChange = onChange;

    this.root = byId("field").content.firstElementChild.cloneNode(true);
    this.root.ariaLabel = title;
    this.part("label").textContent = title;
    this.part("label").htmlFor = this.id;
    this.input = this.part("input");
    this.input.id = this.id;
    this.input.value = text;
    this.input.oninput = onChange;
  }

  part(selector) {
    return this.root.querySelector(selector);
  }

  get text() {
    return this.input.value;
  }

  // Its known cards, or null if it holds other text, such as a range or a typing mistake.
  get cards() {
    return cardsIn(this.text);
  }

  get hasRoom() {
    return this.cards !== null && this.cards.length < this.size;
  }

  // Whether it says nothing about any card, and so can be overwritten with no loss.
  get isBlank() {
    return /^[\s?]*(random)?\s*$/i.test(this.text);
  }

  edit(text) {
    this.input.value = text;
    this.onChange();
  }

  overwrite(text) {
    if (!this.isBlank) keepForBackButton();
    this.edit(text);
  }

  drawSlots() {
    const slots = (this.cards ?? []).map((card) => this.#filledSlot(card));
    const slotCount = Number.isFinite(this.size) ? this.size : 1;
    while (slots.length < slotCount) {
      slots.push(element("span", { className: "card empty" }, this.emptySlotText));
    }
    this.part(".slots").replaceChildren(...slots);
  }

  #filledSlot(card) {
    const button = cardButton(card, this.game);
    button.tabIndex = -1; // by keyboard, the text box does the same job
    button.title ||= "Take this card back";
    onSingleClick(button, () => this.edit(this.cards.filter((kept) => kept !== card).join("")));
    return button;
  }
}

export class PlayerField extends CardField {
  emptySlotText = "?";

  constructor({ seat, text, game, onChange }) {
    const title = `Player ${seat + 1}`;
    super({ title, text, size: game.own, game, onChange });
    this.root.append(byId("player").content.cloneNode(true));

    const hasGrid = game.own === 2;
    this.input.placeholder = hasGrid ? "AsKs, or a range: QQ+,AKs" : "cards, or empty for random";
    this.part(".random").onclick = () => this.overwrite("random");
    this.part(".range").hidden = !hasGrid;
    this.part(".remove").ariaLabel = `Remove ${title}`;
  }

  // More cards than a hand has are a range, such as "AsKs,AhKh".
  get cards() {
    const cards = super.cards;
    return cards !== null && cards.length <= this.size ? cards : null;
  }

  // The text for the server, which wants a ? for each card that has not been picked yet.
  get hand() {
    if (!this.hasRoom || this.text.includes("?")) return this.text;
    return this.text + "?".repeat(this.size - this.cards.length);
  }

  showResult(player, { deals, exact }) {
    this.part(".share").textContent = percent(player.equity);
    this.part(".win").style.width = percent(player.wins / deals);
    this.part(".tie").style.width = percent(player.ties / deals);
    this.part(".detail").textContent = details(player, deals, exact).join(" · ");
    this.part(".name").textContent = player.name ?? "";
  }

  clearResult() {
    this.part(".share").textContent = "–";
    this.part(".win").style.width = 0;
    this.part(".tie").style.width = 0;
    this.part(".detail").textContent = "pot share";
    this.part(".name").textContent = "";
  }
}

function details(player, deals, exact) {
  const win = player.wins / deals;
  const tie = player.ties / deals;
  const lose = Math.max(1 - win - tie, 0); // rounding may leave it just below 0
  const isSplitGame = player.low_wins !== null;
  const parts = [
    exact ? "pot share" : `pot share ±${percent(player.stderr)}`,
    `win ${percent(win)}`,
    `${isSplitGame ? "split" : "tie"} ${percent(tie)}`,
    `lose ${percent(lose)}`,
  ];
  if (isSplitGame) {
    parts.push(`high ${percent(player.high_wins / deals)}`);
    parts.push(`low ${percent(player.low_wins / deals)}`);
  }
  return parts;
}
