import { startOdds } from "./odds.js";
import { startTally } from "./tally.js";

const { games, upload } = await (await fetch("api/setup")).json();
for (const select of document.querySelectorAll("select")) {
  select.append(...Object.keys(games).map((name) => new Option(name)));
}
startOdds(games);
startTally(upload);
