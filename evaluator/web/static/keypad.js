// Lays out rows of buttons as one Tab stop, in which the arrow keys move the focus.

export function fillKeypad(container, rows) {
  const columns = rows[0].length;
  const buttons = rows.flat();
  const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns };

  function makeTabStop(chosen) {
    for (const button of buttons) button.tabIndex = button === chosen ? 0 : -1;
  }

  for (const button of buttons) button.onfocus = () => makeTabStop(button);
  makeTabStop(buttons[0]);
  container.style.setProperty("--columns", columns);
  container.replaceChildren(...buttons);
  container.onkeydown = (event) => {
    const step = steps[event.key];
    if (step === undefined || event.altKey) return; // Alt and an arrow is Back or Forward
    event.preventDefault();
    buttons[buttons.indexOf(event.target) + step]?.focus();
  };
}
