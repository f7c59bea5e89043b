import { startOdds } from "./odds.js";
import { startTally } from "./tally.js";

const response = await fetch("api/setup");
const { games, upload } = await response.json();

for (const select of document.querySelectorAll("select")) {
  for (const { name, description } of Object.values(games)) {
    select.append(new Option(`${name}: ${description}`, name));
  }
}
startOdds(games);
startTally(upload);
