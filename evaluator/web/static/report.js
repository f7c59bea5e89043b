// Draws a tally as tables of bars, below its notes, and words its timing.
import { counted, duration, number, percent, percentOf, twoDecimals } from "./format.js";
import { element } from "./page.js";

export function tallyReport(tally) {
  const notes = tally.notes.map((note) => `Note: ${note}`);
  if (tally.bad > 0) notes.unshift(badLinesWarning(tally));
  const parts = notes.map((note) => element("p", { className: "warning", role: "status" }, note));
  if (hasOpponents(tally)) parts.push(winsPart(tally));
  parts.push(categoriesPart(tally));
  return parts;
}

export function tallySummary(fileName, tally) {
  const { rounds, seconds, engine, warm_ns_per_round: warmNanoseconds } = tally;
  const unit = hasOpponents(tally) ? "comparison" : "hand";
  const work = `${counted(rounds, unit)} in ${duration(seconds)}, upload included`;
  const lines = [`${fileName}: ${work}: ${duration(seconds / rounds)} each (${engine})`];
  if (warmNanoseconds) {
    const warm = duration(warmNanoseconds / 1e9);
    lines.push(`Warm, without the cold start and the upload: ${warm} each`);
  }
  return lines.join("\n");
}

function hasOpponents({ wins }) {
  return wins.length > 1;
}

function badLinesWarning({ bad, lines, rounds }) {
  const leftOut = `Left out ${number(bad)} of ${counted(lines, "line")} as bad.`;
  return `${leftOut} These figures are for ${counted(rounds, "round")}.`;
}

function winsPart({ rounds, wins, ties, shares }) {
  const rows = wins.map((count, seat) => row(playerName(seat), cell(count, rounds)));
  rows.push(row(shares ? "Split pots" : "Ties", cell(ties, rounds)));
  for (const [seat, pots] of (shares ?? []).entries()) {
    rows.push(row(`${playerName(seat)} pots`, cell(pots, rounds, { format: twoDecimals })));
  }
  return part("wins", "Wins", [element("table", {}, ...rows)]);
}

// Each player has a table of their own, so that any number of them can wrap to fit the screen.
function categoriesPart(tally) {
  const { rounds, wins, breakdown } = tally;
  const fullBar = Math.max(...Object.values(breakdown).flat());
  const tables = wins.map((_, seat) => {
    const table = element("table");
    if (hasOpponents(tally)) table.append(element("caption", {}, playerName(seat)));
    for (const [category, counts] of Object.entries(breakdown)) {
      table.append(row(category, cell(counts[seat], rounds, { fullBar })));
    }
    return table;
  });
  return part("categories", "Hands by category", tables);
}

function playerName(seat) {
  return `Player ${seat + 1}`;
}

function part(id, title, tables) {
  const body = element("div", { className: "tables" }, ...tables);
  return element("div", { id }, element("h3", {}, title), body);
}

function row(heading, data) {
  return element("tr", {}, element("th", { scope: "row" }, heading), data);
}

// `fullBar` is the count that fills the bar.
function cell(count, rounds, { fullBar = rounds, format = number } = {}) {
  const filled = element("i", { className: "win" });
  filled.style.width = percent(count / fullBar);
  const bar = element("div", { className: "bar" }, filled);
  return element("td", {}, element("b", {}, format(count)), ` ${percentOf(count, rounds)}`, bar);
}
