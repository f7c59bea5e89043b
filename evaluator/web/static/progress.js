// A bar with words, for an upload that turns out to be slow.
import { element } from "./page.js";

const DELAY_MS = 200; // a quicker answer shows no bar, so that the page does not jump

export class ProgressBar {
  #root;
  #words = element("span", { className: "quiet", role: "status" });
  #bar = element("progress", { ariaLabel: "Share of the upload that has been sent" });
  #timer;

  constructor(root) {
    this.#root = root;
    root.append(this.#words, this.#bar);
  }

  start(words) {
    clearTimeout(this.#timer);
    this.#bar.value = 0;
    this.#timer = setTimeout(() => {
      this.#root.hidden = false;
      this.#words.textContent = words;
    }, DELAY_MS);
  }

  // Once all is sent, the bar has no value: nothing tells how far the server has got.
  update({ loaded, total }) {
    if (loaded < total) this.#bar.value = loaded / total;
    else this.#bar.removeAttribute("value");
  }

  stop() {
    clearTimeout(this.#timer);
    this.#root.hidden = true;
    this.#words.textContent = "";
  }
}
