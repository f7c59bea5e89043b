import { startOdds } from "./odds.js";
import { element } from "./page.js";
import { startTally } from "./tally.js";

const response = await fetch("api/setup");
const { games, upload } = await response.json();

for (const select of document.querySelectorAll("select")) {
  for (const { name, description } of Object.values(games)) {
    // As a heading, the description shows only in the open list, which has room for it.
    select.append(element("optgroup", { label: description }, new Option(name, name)));
  }
}
startOdds(games);
startTally(upload);
