// Draws a tally as two tables of bars, and words its timing and notes.
import { counted, duration, number, percent, percentOf, twoDecimals } from "./format.js";
import { element } from "./page.js";

export function tallyTables(tally) {
  return [winsTable(tally), categoriesTable(tally)];
}

export function tallySummary(fileName, tally) {
  const { rounds, seconds, engine, notes, warm_ns_per_round: warmNanoseconds } = tally;
  const work = `${counted(rounds, "comparison")} in ${duration(seconds)}, upload included`;
  const lines = [`${fileName}: ${work}: ${duration(seconds / rounds)} each (${engine})`];
  if (warmNanoseconds) {
    const warm = duration(warmNanoseconds / 1e9);
    lines.push(`Warm, without the cold start and the upload: ${warm} each`);
  }
  for (const note of notes) lines.push(`Note: ${note}`);
  return lines.join("\n");
}

function winsTable({ rounds, wins, ties, shares }) {
  const rows = wins.map((count, seat) => row(playerName(seat), [cell(count, rounds)]));
  rows.push(row("Ties", [cell(ties, rounds)]));
  for (const [seat, pots] of (shares ?? []).entries()) {
    rows.push(row(`${playerName(seat)} pots`, [cell(pots, rounds, { format: twoDecimals })]));
  }
  return table("wins", ["Wins"], rows);
}

function categoriesTable({ rounds, wins, breakdown }) {
  const fullBar = Math.max(...Object.values(breakdown).flat());
  const rows = [];
  for (const [category, counts] of Object.entries(breakdown)) {
    const cells = counts.map((count) => cell(count, rounds, { fullBar }));
    rows.push(row(category, cells));
  }
  const headings = wins.map((_, seat) => playerName(seat));
  return table("categories", headings, rows);
}

function playerName(seat) {
  return `Player ${seat + 1}`;
}

function table(id, headings, rows) {
  const headingCells = ["", ...headings].map((text) => element("th", { scope: "col" }, text));
  const head = element("tr", {}, ...headingCells);
  return element("div", { id }, element("table", {}, head, ...rows));
}

function row(heading, cells) {
  return element("tr", {}, element("th", { scope: "row" }, heading), ...cells);
}

// `fullBar` is the count that fills the bar.
function cell(count, rounds, { fullBar = rounds, format = number } = {}) {
  const filled = element("i", { className: "win" });
  filled.style.width = percent(count / fullBar);
  const bar = element("div", { className: "bar" }, filled);
  return element("td", {}, element("b", {}, format(count)), ` ${percentOf(count, rounds)}`, bar);
}
