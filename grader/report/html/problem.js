// One problem's part of the overview: its submissions, their subtasks and tests, and which of the
// tests were hard.

import { baseName } from "./listings.js";
import {
  anyTestRan, badge, bar, count, data, duration, el, failed, hasScore, isClass, isVerify, joined,
  labelOf, legend, letter, meanings, mebibytes, meter, passedTests, points, resultTone, section,
  sum, testsOf, tile, tone,
} from "./parts.js";
import { outcome } from "./submission.js";
import { paged, paper, table, wideTable } from "./tables.js";

const GRID_ROWS = 25;
const GRID_CELLS = 10000;

const resultLink = (result, text) => el("a.name", { href: `#${result.index}` }, text);

export function scoreCell(result) {
  const title = `${result.submission}: ${outcome(result)}${result.reused ? ", reused" : ""}`;
  return el(
    `a.score.${resultTone(result)}`,
    { href: `#${result.index}`, title },
    el("b", hasScore(result) ? points(result.score) : "?"),
    el("small", result.verdict),
  );
}

function expectation(result) {
  if (!result.expected) return "";
  if (result.as_expected) return el("span.badge.good", { title: result.expected }, "met");
  return [el("span.badge.bad", "NOT met"), " ", result.expected];
}

const submissionColumn = {
  title: "Submission",
  style: ".wide",
  key: (result) => result.submission,
  draw: (result) => resultLink(result, result.submission),
};

function submissionTable(problem, results) {
  const usage = (title, key, format, verdict) => ({
    title,
    descending: true,
    key: (result) => result[key],
    draw: (result) =>
      anyTestRan(result) &&
      meter(result[key], result.limits[key], format, result.verdict === verdict),
  });
  const columns = [
    submissionColumn,
    {
      title: "Score",
      style: ".middle",
      descending: true,
      key: (result) => result.score,
      draw: scoreCell,
    },
    usage("Time", "time_ms", duration, "TLE"),
    usage("Memory", "memory_kib", mebibytes, "MLE"),
    isVerify && {
      title: "Expectation",
      key: (result) => Number(result.as_expected ?? 1),
      draw: expectation,
    },
  ];
  return table("submissions", columns.filter(Boolean), results, { id: problem });
}

function subtaskTable(problem, results) {
  const names = [...new Set(results.flatMap((result) => result.groups.map(({ name }) => name)))];
  if (!names.length) return null;
  const columns = names.map((name) => {
    const groupOf = (result) => result.groups.find((group) => group.name === name);
    const draw = (group) =>
      el(
        `span.score.${tone(group.verdict)}`,
        { title: meanings.get(group.verdict) },
        el("b", points(group.score)),
        el("small", group.verdict),
      );
    return {
      title: name,
      style: ".middle",
      descending: true,
      key: (result) => groupOf(result)?.score ?? null,
      draw: (result) => groupOf(result) && draw(groupOf(result)),
    };
  });
  return [
    el("h3", "By subtask"),
    wideTable("by-subtask", [submissionColumn], columns, results, { id: problem }),
  ];
}

// `outcomes` gives a result's tests or subtasks. Those that were skipped count for nothing.
function failureCounts(title, id, results, outcomes) {
  const byName = new Map();
  for (const { name, verdict } of results.flatMap(outcomes)) {
    if (!byName.has(name)) byName.set(name, { name, judged: 0, failed: 0, verdicts: new Map() });
    const row = byName.get(name);
    row.judged += verdict !== "SKIP";
    if (!failed(verdict)) continue;
    row.failed++;
    row.verdicts.set(verdict, (row.verdicts.get(verdict) ?? 0) + 1);
  }
  if (!byName.size) return null;
  const columns = [
    { title, style: ".wide", key: (row) => row.name, draw: (row) => el("span.name", row.name) },
    {
      title: "Failed",
      descending: true,
      key: (row) => row.failed,
      draw: (row) =>
        el("span.meter", el("span", `${row.failed} of ${row.judged}`), bar(row.failed / row.judged, ".loss")),
    },
    {
      title: "Verdicts",
      draw: (row) =>
        [...row.verdicts].map(([verdict, times]) => el("span.times", badge(verdict), ` ${times} `)),
    },
  ];
  const rows = [...byName.values()].sort((a, b) => b.failed - a.failed);
  return table("failures", columns, rows, { id: `${title} ${id}`, step: 8 });
}

function hardTests(problem, results) {
  const ran = results.filter(anyTestRan);
  if (!ran.length) return null;
  return [
    el("h3", `Failures among the ${count(ran.length, "submission")} that ran`),
    el(
      "div.side-by-side",
      failureCounts("Subtask", problem, ran, (result) => result.groups),
      failureCounts("Test", problem, ran, testsOf),
    ),
  ];
}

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
  const usage = test.ms === null ? "" : `, ${duration(test.ms)}, ${mebibytes(test.kib)}`;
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
    el("span.points", hasScore(result) ? points(result.score) : "?"),
    el("div", runs.map(draw)),
  );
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
      el("td.points", hasScore(result) ? points(result.score) : "?"),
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
    el("th", { scope: "col" }, isClass ? "Contestant" : "Submission"),
    el("th.points", "Score"),
    runs.map((run) => el("th", { scope: "col", title: run.folder }, folderName(run))),
  );
  const body = el("tbody");
  body.style.setProperty("--tests", names.length);
  const rows = Math.max(1, Math.min(GRID_ROWS, Math.floor(GRID_CELLS / names.length)));
  const more = paged(`grid ${list}`, body, results, drawRow, rows);
  const caption = el("p.aside.caption", "Each cell opens its test. Arrow keys move between cells.");
  steer(body, caption);
  const scroller = el("div.scroll", el("table.grid", el("thead", head), body));
  const onPaper = el("div.continued");
  onPaper.redraw = () => {
    onPaper.replaceChildren();
    for (const result of paper.printing ? results : []) onPaper.append(paperRow(result, folders(names)));
  };
  return [
    el("div.card.lazy.screen-only", scroller, caption, more),
    onPaper,
    names.length > GRID_CELLS &&
      el("p.aside.screen-only", `The grid ends at test ${GRID_CELLS}; open a submission for the rest.`),
  ];
}

function grids(results) {
  const byList = new Map();
  const seen = new Set();
  for (const result of results.filter(anyTestRan)) {
    if (!byList.has(result.test_list)) byList.set(result.test_list, []);
    byList.get(result.test_list).push(result);
    for (const [code] of result.tests) seen.add(data.verdicts[code][0]);
  }
  return byList.size > 0 && [el("h3", "By test"), [...byList.values()].map(grid), legend(seen)];
}

function timingTiles(timing) {
  const solution = (label, key) => {
    const time = (timing[`${key}_stopped`] ? "over " : "") + duration(timing[`${key}_ms`]);
    return timing[key] && tile(label, time, null, el("span.aside.name", timing[key]));
  };
  const tiles = el(
    "div.tiles",
    solution("Slowest accepted", "slowest_accepted"),
    tile("Time limit", duration(timing.limit_ms)),
    solution("Fastest too slow", "fastest_too_slow"),
    timing.suggested_ms > 0 && tile("Suggested limit", duration(timing.suggested_ms)),
  );
  return el("div", tiles, timing.advice && el("p", timing.advice));
}

export function problemSection([problem, results]) {
  if (!results.length) return null;
  const ranked = isClass
    ? [...results].sort((a, b) => b.score - a.score || passedTests(b) - passedTests(a))
    : results;
  const scored = results.filter(hasScore);
  const facts = [
    scored.length > 0 && `${sum(scored, (one) => one.full)} of ${scored.length} with the full score`,
    isClass && scored.length > 0 && `average ${points(sum(scored, (one) => one.score) / scored.length)}`,
  ];
  return section(
    problem,
    el("p.aside", joined(facts)),
    data.timings.filter((timing) => timing.problem === problem).map(timingTiles),
    isClass
      ? hardTests(problem, results)
      : [submissionTable(problem, results), subtaskTable(problem, results)],
    grids(ranked),
  );
}
