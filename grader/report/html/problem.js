// One problem's part of the overview: its submissions, their subtasks and tests, and which of the
// tests were hard.

import {
  anyTestRan, data, failed, hasScore, isClass, isVerify, meanings, passedTests, testsOf,
} from "./data.js";
import { grids } from "./grid.js";
import { badge, bar, el, meter, resultLink, resultTone, section, tile, tone } from "./parts.js";
import { outcome } from "./submission.js";
import { table, wideTable } from "./tables.js";
import { count, duration, joined, mebibytes, points, sum } from "./words.js";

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
