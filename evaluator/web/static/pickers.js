// The deck and the range grid: rows of buttons that are one tab stop, crossed with the arrow keys.
import { SUITS, cardButton } from "./cards.js";
import { element } from "./page.js";

function fill(container, rows) {
  const columns = rows[0].length;
  const buttons = rows.flat();
  const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns };
  const rest = (current) => buttons.forEach((button) => (button.tabIndex = button === current ? 0 : -1));
  buttons.forEach((button) => (button.onfocus = () => rest(button)));
  rest(buttons[0]);
  container.style.setProperty("--columns", columns);
  container.replaceChildren(...buttons);
  container.onkeydown = (event) => {
    if (!(event.key in steps)) return;
    event.preventDefault();
    buttons[buttons.indexOf(event.target) + steps[event.key]]?.focus();
  };
}

export function drawDeck(container, ranks, pick) {
  const button = (card) => cardButton(card, () => pick(card));
  fill(container, Object.keys(SUITS).map((suit) => ranks.map((rank) => button(rank + suit))));
}

// Pairs lie on the diagonal, suited hands above it and offsuit hands below.
export function drawGrid(container, ranks, toggle) {
  const cell = (row, column) => {
    const kind = row === column ? "" : row < column ? "s" : "o";
    const value = ranks[Math.min(row, column)] + ranks[Math.max(row, column)] + kind;
    const button = element("button", { value, className: kind ? "" : "pair" }, value);
    button.onclick = () => toggle(value, button.ariaPressed !== "false");
    return button;
  };
  fill(container, ranks.map((_, row) => ranks.map((_, column) => cell(row, column))));
}

export function lightGrid(container, held) {
  for (const button of container.children) {
    const share = held[button.value] ?? 0;
    button.ariaPressed = share > 0.9999 ? "true" : share ? "mixed" : "false";
  }
}

export function colourGrid(container, shares) {
  for (const button of container.children) {
    const share = shares[button.value];
    button.style.setProperty("--share", share ?? "");
    if (share === undefined) delete button.dataset.share;
    else button.dataset.share = Math.round(100 * share);
  }
}

// The range with one class added or taken out. What was typed stays, since a later term wins.
export function toggled(range, name, isHeld) {
  const terms = range.split(",").map((term) => term.trim()).filter(Boolean);
  const others = terms.filter((term) => !new RegExp(`^${name}(:[\\d.%]+)?$`).test(term));
  if (!isHeld) return [...others, name].join(",");
  const onlyClasses = others.every((term) => /^(\w)\1$|^[^a-z]{2}[so]$/.test(term));
  return [...others, ...(onlyClasses ? [] : [`${name}:0`])].join(",");
}
