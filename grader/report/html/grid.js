// The grid of submissions by tests.

import { anyTestRan, data, labelOf, meanings, page, testsOf } from "./data.js";
import { el, legend, letter, resultLink, tone } from "./parts.js";
import { paged, paper } from "./tables.js";
import { baseName, mebibytes, runTime, scoreOf } from "./words.js";

const GRID_ROWS = 25;
const GRID_CELLS = 10000;

// Runs of neighbouring tests in one folder, as {folder, first, end}.
function folders(names) {
  const runs = [];
  names.forEach((name, index) => {
    const folder = name.slice(0, Math.max(name.lastIndexOf("/"), 0));
    if (runs.at(-1)?.folder !== folder) runs.push({ folder, first: index });
    runs.at(-1).end = index + 1;
  });
  return runs;
}

function tick(result, test) {
  const usage =
    test.ms === null ? "" : `, ${runTime(test.ms, test.stopped)}, ${mebibytes(test.kib)}`;
  const title = `${test.name}: ${meanings.get(test.verdict)}${usage}`;
  return el(
    `a.tick.${tone(test.verdict)}`,
    { href: `#${result.index}/${test.index}`, title, "aria-label": title, tabindex: -1 },
    letter(test.verdict),
  );
}

// The grid is one stop for the Tab key, at the cell that was last visited. Arrows move within it.
function steer(body, caption) {
  let stop = body.querySelector(".tick");
  stop.tabIndex = 0;
  body.addEventListener("focusin", ({ target }) => {
    if (!target.matches(".tick")) return;
    stop.tabIndex = -1;
    stop = target;
    stop.tabIndex = 0;
    caption.textContent = target.title;
  });
  body.addEventListener("keydown", (event) => {
    if (event.target !== stop || event.altKey || event.ctrlKey || event.metaKey) return;
    const ticksOf = (row) => [...(row?.querySelectorAll(".tick") ?? [])];
    const row = stop.closest("tr");
    const ticks = ticksOf(row);
    const at = ticks.indexOf(stop);
    const moves = {
      ArrowLeft: ticks[at - 1],
      ArrowRight: ticks[at + 1],
      ArrowUp: ticksOf(row.previousSibling)[at],
      ArrowDown: ticksOf(row.nextSibling)[at],
      Home: ticks[0],
      End: ticks.at(-1),
    };
    if (!Object.hasOwn(moves, event.key)) return;
    event.preventDefault();
    moves[event.key]?.focus();
  });
}

// On paper a row wraps, and neighbours with one verdict are one piece of text: thousands of links
// would take minutes to print.
function paperRow(result, runs) {
  const tests = testsOf(result);
  const draw = (run) => {
    const pieces = [];
    for (const { verdict } of tests.slice(run.first, run.end)) {
      if (pieces.at(-1)?.verdict !== verdict) pieces.push({ verdict, text: "" });
      pieces.at(-1).text += letter(verdict);
    }
    return [
      runs.length > 1 && el("small", ` ${baseName(run.folder)}\u00a0`),
      pieces.map(({ verdict, text }) => el(`span.ticks.${tone(verdict)}`, text)),
    ];
  };
  return el(
    "div.paper-row",
    el("span.name", labelOf(result)),
    el("span.points", scoreOf(result)),
    el("div", runs.map(draw)),
  );
}

function testName(name) {
  const own = baseName(name);
  return el(`span.test-name${own.length <= 2 ? ".short" : ""}`, { title: name }, own);
}

// The results share one list of tests.
function grid(results) {
  const list = results[0].test_list;
  const names = data.test_lists[list];
  const runs = folders(names.slice(0, GRID_CELLS));
  const folderName = ({ folder }) => baseName(folder) || "Tests";
  const drawRow = (result) => {
    const tests = testsOf(result);
    return el(
      "tr",
      el("th", { scope: "row" }, resultLink(result, labelOf(result))),
      el("td.points", (!result.contestant && result.raw_total) || scoreOf(result)),
      runs.map((run) =>
        el(
          "td",
          tests.slice(run.first, run.end).map((test) => tick(result, test)),
        ),
      ),
    );
  };
  const head = el(
    "tr",
    el("th", { scope: "col" }, page.class ? "Contestant" : "Submission"),
    el("th.points", "Score"),
    runs.map((run) =>
      el(
        "th",
        { scope: "col" },
        el("div", { title: run.folder }, folderName(run)),
        names.slice(run.first, run.end).map(testName),
      ),
    ),
  );
  const body = el("tbody");
  const rows = Math.max(1, Math.min(GRID_ROWS, Math.floor(GRID_CELLS / names.length)));
  const more = paged(`grid ${list}`, body, results, drawRow, rows);
  const caption = el("p.aside.caption", "Each cell opens its test. Arrow keys move between cells.");
  steer(body, caption);
  const scroller = el("div.scroll", el("table.grid", el("thead", head), body));
  scroller.style.setProperty("--tests", names.length);
  const onPaper = el("div.continued");
  onPaper.redraw = () => {
    onPaper.replaceChildren();
    for (const result of paper.printing ? results : [])
      onPaper.append(paperRow(result, folders(names)));
  };
  return [
    el("div.card.lazy.screen-only", scroller, caption, more),
    onPaper,
    names.length > GRID_CELLS &&
      el(
        "p.aside.screen-only",
        `The grid ends at test ${GRID_CELLS}; open a submission for the rest.`,
      ),
  ];
}

export function grids(results) {
  const byList = new Map();
  const seen = new Set();
  for (const result of results.filter(anyTestRan)) {
    if (!byList.has(result.test_list)) byList.set(result.test_list, []);
    byList.get(result.test_list).push(result);
    for (const [code] of result.tests) seen.add(page.verdicts[code][0]);
  }
  return byList.size > 0 && [el("h3", "By test"), [...byList.values()].map(grid), legend(seen)];
}
