// Keeps a form's values while the tab is open. The browser cannot restore them after Back, because
// the list of games arrives after the page has loaded.

export function rememberValues(form) {
  const storage = sessionStorageIfAllowed();
  if (!storage) return;
  const saved = storage.getItem(form.id);
  if (saved) restore(form, new URLSearchParams(saved));
  form.addEventListener("input", () => {
    storage.setItem(form.id, new URLSearchParams(new FormData(form)));
  });
}

function restore(form, values) {
  for (const control of form.elements) {
    if (control.type === "checkbox") control.checked = values.has(control.name);
    else control.value = values.get(control.name);
  }
}

function sessionStorageIfAllowed() {
  try {
    return window.sessionStorage;
  } catch {
    return null; // a browser that blocks all cookies blocks this too
  }
}
