// The tally: a file goes up as a stream, and comes back as two tables of bars.
import { asker, byId, counted, duration, element, number, percent } from "./page.js";
import { listRounds } from "./rounds.js";

const LARGE = 8 * 2 ** 20; // bytes: a smaller file is done before a bar could be seen
let file, query;

function cell(count, rounds, most) {
  const bar = element("i", { className: "win" });
  bar.style.width = percent(count / most);
  const figures = element("span", {}, element("b", {}, number(count)), ` ${percent(count / rounds, 1)}`);
  return element("td", {}, figures, element("div", { className: "bar" }, bar));
}

// `rows` has a name and its counts for each row, and a full bar stands for `most`.
function table(id, headings, rows, rounds, most) {
  const heading = (text, scope) => element("th", { scope }, text);
  const head = element("tr", {}, ...headings.map((text) => heading(text, "col")));
  const body = rows.map(([name, counts]) =>
    element("tr", {}, heading(name, "row"), ...counts.map((count) => cell(count, rounds, most))),
  );
  return element("div", { id }, element("table", {}, head, ...body));
}

function show({ error, rounds, lines, wins, ties, shares, breakdown, notes, seconds, engine, warm_ns_per_round: warm }) {
  byId("progress").hidden = true;
  byId("tally-error").textContent = error ?? "";
  byId("tally-status").textContent = "";
  if (error) return;
  const names = wins.map((_, seat) => `Player ${seat + 1}`);
  const results = [...names.map((name, seat) => [name, [wins[seat]]]), ["Ties", [ties]]];
  results.push(...(shares ?? []).map((pots, seat) => [`${names[seat]} pots`, [pots]]));
  const most = Math.max(...Object.values(breakdown).flat());
  byId("report").replaceChildren(
    table("wins", ["", "Wins"], results, rounds, rounds),
    table("categories", ["", ...names], Object.entries(breakdown), rounds, most),
  );
  const timing = `${duration(seconds)}, upload included: ${duration(seconds / rounds)} each (${engine})`;
  const summary = `${file.name}: ${counted(rounds, "comparison")} in ${timing}`;
  const warmLine = warm ? [`Warm, without the cold start and the upload: ${duration(warm / 1e9)} each`] : [];
  byId("tally-status").textContent = [summary, ...warmLine, ...notes.map((note) => `Note: ${note}`)].join("\n");
  listRounds({ file, query, lines });
}

export function startTally({ limit, refusal }) {
  const ask = asker(show, ({ loaded, total }) => (byId("progress").value = loaded / total));

  function send(chosen) {
    if (!(file = chosen)) return;
    byId("report").replaceChildren();
    listRounds(null);
    Object.assign(byId("progress"), { hidden: file.size < LARGE, value: 0 });
    byId("tally-error").textContent = "";
    byId("tally-status").textContent = `Reading ${file.name}…`;
    byId("tally").scrollIntoView({ block: "nearest" });
    if (file.size > limit) {
      ask();
      return show({ error: refusal });
    }
    query = new URLSearchParams([["name", file.name], ...new FormData(byId("reading"))]);
    ask(`api/tally?${query}`, file);
  }

  byId("reading").onchange = () => send(file);
  byId("reading").onsubmit = (event) => event.preventDefault();
  byId("file").onchange = ({ target }) => {
    send(target.files[0]);
    target.value = ""; // so that the same file can be chosen again, once mended
  };
  document.ondragover = (event) => event.preventDefault();
  document.ondrop = (event) => {
    const { files } = event.dataTransfer;
    if (!files.length) return;
    event.preventDefault();
    if (files.length === 1) return send(files[0]);
    byId("tally-error").textContent = "drop one file at a time; the command line adds up several";
  };
}
