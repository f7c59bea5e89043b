// Helpers for building the page. Text is only ever set as text, and never parsed as HTML.

export function byId(id) {
  return document.getElementById(id);
}

export function element(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

// For a button that removes itself. Its neighbour moves under the pointer, where the second half
// of a double click would remove that too.
export function onSingleClick(button, action) {
  button.addEventListener("click", (event) => {
    const clickCount = event.detail;
    if (clickCount <= 1) action();
  });
}
