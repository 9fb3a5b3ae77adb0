// One problem's part of the overview: its submissions, their subtasks and tests, and which of the
// tests were hard.

import { anyTestRan, byProblem, data, meanings, page } from "./data.js";
import { grids } from "./grid.js";
import { losses, mistakes } from "./mistakes.js";
import { badge, el, meter, resultLink, resultTone, section, tile, tone } from "./parts.js";
import { comparison } from "./plot.js";
import { table, wideTable } from "./tables.js";
import { duration, groupScore, mebibytes, points, runTime, whySkipped } from "./words.js";

// `shown` is its score as weighted, where that differs.
export function scoreCell(result, shown = result.score) {
  const title = `${result.submission}: ${result.outcome}${result.reused ? ", reused" : ""}`;
  return el(
    `a.score.${resultTone(result)}`,
    { href: `#${result.index}`, title },
    el("b", result.scored ? points(shown) : "?"),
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
  const usage = (title, key, words, verdict) => ({
    title,
    descending: true,
    key: (result) => result[key],
    draw: (result) =>
      anyTestRan(result) &&
      meter(words(result), result[key], result.limits[key], result.verdict === verdict),
  });
  const columns = [
    submissionColumn,
    {
      title: results[0].objective ? "Verdict" : "Score",
      style: ".middle",
      descending: true,
      key: (result) => result.score,
      draw: (result) => (result.objective ? badge(result.verdict) : scoreCell(result)),
    },
    usage("Time", "time_ms", (result) => result.longest, "TLE"),
    usage("Memory", "memory_kib", (result) => mebibytes(result.memory_kib), "MLE"),
    page.verification && {
      title: "Expectation",
      style: ".expectation",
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
        { title: group.failed_requirements ? whySkipped(group) : meanings.get(group.verdict) },
        el("b", groupScore(group)),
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

function timingTiles(timing) {
  const solution = (label, key) => {
    const time = runTime(timing[`${key}_ms`], timing[`${key}_stopped`]);
    return timing[key] && tile(label, time, null, el("span.aside.name", timing[key]));
  };
  const tiles = el(
    "div.tiles",
    solution("Slowest accepted", "slowest_accepted"),
    tile("Time limit", duration(timing.limit_ms)),
    solution("Fastest too slow", "fastest_too_slow"),
    timing.suggested_ms > 0 &&
      tile("Suggested limit", runTime(timing.suggested_ms, timing.slowest_accepted_stopped)),
  );
  return el("div", tiles, timing.advice && el("p", timing.advice));
}

export function problemSection(tally) {
  const { problem } = tally;
  const results = byProblem.get(problem);
  if (!results.length) return null;
  const ranked = page.class
    ? [...results].sort((a, b) => b.score - a.score || b.passed - a.passed)
    : results;
  return section(
    problem,
    !page.verification && !results[0].objective && el("p.aside", tally.words),
    data.timings.filter((timing) => timing.problem === problem).map(timingTiles),
    comparison(tally, results),
    page.class
      ? [mistakes(tally), losses(tally)]
      : [submissionTable(problem, results), subtaskTable(problem, results)],
    grids(ranked),
  );
}
