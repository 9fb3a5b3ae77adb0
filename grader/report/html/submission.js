// One submission in full: its score, subtasks, compiler messages, failures and every test.

import { anyTestRan, page, shortPath, testsOf } from "./data.js";
import { failures, otherOutput, reasonCell } from "./failure.js";
import { badge, bar, el, meter, quoted, resultTone, splitMessage, tile } from "./parts.js";
import { plots } from "./plot.js";
import { sourceListing } from "./source.js";
import { folding, table } from "./tables.js";
import {
  count,
  duration,
  groupScore,
  joined,
  mebibytes,
  outOf,
  points,
  runTime,
  whySkipped,
} from "./words.js";

function usageTiles(result) {
  const { time_ms: time, memory_kib: memory } = result.limits;
  const against = (amount, limit, verdict) =>
    limit > 0 && bar(amount / limit, result.verdict === verdict || amount >= limit ? ".over" : "");
  const judged = testsOf(result).filter(
    (test) => !test.unjudged && (!result.partial || test.verdict !== "SKIP"),
  );
  const total = judged.length;
  return el(
    "div.tiles",
    result.raw_total &&
      result.verdict !== "JE" &&
      tile("Sum of raw scores", el("span.raw", result.raw_total)),
    result.scored &&
      (!result.objective || result.contestant) &&
      tile(
        "Score",
        points(result.score),
        outOf(result),
        result.max_score > 0 && bar(result.score / result.max_score, ".gain"),
      ),
    anyTestRan(result) && [
      tile("Tests passed", result.passed, ` / ${total}`, bar(result.passed / total, ".gain")),
      tile(
        "Most time",
        result.longest,
        time > 0 && ` / ${duration(time)}`,
        against(result.time_ms, time, "TLE"),
      ),
      tile(
        "Most memory",
        mebibytes(result.memory_kib),
        memory > 0 && ` / ${mebibytes(memory)}`,
        against(result.memory_kib, memory, "MLE"),
      ),
    ],
  );
}

function subtasks(result) {
  if (!result.groups.length || result.verdict === "CE") return null;
  const entry = (group) =>
    el(
      "li",
      el("span.name", group.name),
      el(
        "span.earned",
        badge(group.verdict),
        el("span", el("b", groupScore(group)), el("small", outOf(group))),
      ),
      group.failed_requirements && el("small", whySkipped(group)),
    );
  return [el("h3", "Subtasks"), el("ul.subtasks", result.groups.map(entry))];
}

// Why many passed tests can be worth little or nothing.
function scoringNote(result) {
  const passed = result.passed;
  if (result.full || !passed || passed === result.tests.length || !result.scored) return null;
  const { scoring } = page.columns.find((column) => column.problem === result.problem) ?? {};
  const rule = {
    "all-or-nothing": "this problem gives its points only when every test passes",
    "whole-subtasks": "a subtask gives its full points only when all of its tests pass",
  }[scoring];
  const reason = rule ?? (result.score === 0 && "those tests earn no points by themselves");
  return reason && el("p.why", `${passed} of ${result.tests.length} tests passed, but ${reason}.`);
}

function testTable(result, tests) {
  const { time_ms: time, memory_kib: memory } = result.limits;
  const titled = (title, limit, format) => (limit > 0 ? `${title}, of ${format(limit)}` : title);
  const columns = [
    {
      title: "Test",
      key: (test) => test.index,
      draw: (test) => el("span.name", { "data-test": test.index }, test.name),
    },
    { title: "Verdict", key: (test) => test.verdict, draw: (test) => badge(test.verdict) },
    {
      title: titled("Time", time, duration),
      descending: true,
      key: (test) => test.ms,
      draw: (test) =>
        test.ms !== null &&
        meter(runTime(test.ms, test.stopped), test.ms, time, test.verdict === "TLE"),
    },
    {
      title: titled("Memory", memory, mebibytes),
      descending: true,
      key: (test) => test.kib,
      draw: (test) =>
        test.kib !== null && meter(mebibytes(test.kib), test.kib, memory, test.verdict === "MLE"),
    },
    result.objective && {
      title: "Raw score",
      style: ".raw-score",
      descending: result.objective === "max",
      key: (test) => (test.raw_score ? Number(test.raw_score) : null),
      draw: (test) => test.raw_score,
    },
    { title: "Reason", style: ".reason", draw: reasonCell },
  ];
  return table("tests", columns.filter(Boolean), tests, { id: result.index });
}

// Where several submissions share a page, each one's long table starts folded.
export function submissionView(result, folded) {
  const tests = testsOf(result);
  const path = shortPath(result.submission, result.contestant);
  const [title, subtitle] = page.feedback ? [result.problem, path] : [path, result.problem];
  const facts = [
    subtitle,
    result.language,
    result.reused && "reused results",
    result.partial && "only the chosen tests were run",
    result.debug && "debug build",
    result.processes_allowed && "may start processes for its driver",
  ];
  const source =
    result.sources &&
    folding(
      `source ${result.index}`,
      !folded || !result.full,
      el("h3", "Source"),
      result.sources.map((file) => sourceListing(result, file, tests)),
    );
  const verdict = el(
    `span.outcome.${resultTone(result)}`,
    el("b", result.verdict),
    " ",
    result.outcome,
  );
  return el(
    "article",
    { "data-result": result.index },
    el("div.heading", el("div", el("h2", title), el("p.aside", joined(facts))), verdict),
    result.expected &&
      el(
        "p",
        result.as_expected ? "Expectation met: " : el("b", "Expectation NOT met: "),
        result.expected,
      ),
    /^https?:\/\//i.test(result.url ?? "") &&
      el("p.files", el("a.name", { href: result.url }, result.url)),
    result.files?.length > 1 && el("p.aside.files", `Built from ${result.files.join(", ")}`),
    result.message && el("div.notice", splitMessage(result.message)),
    usageTiles(result),
    scoringNote(result),
    result.compile.message && [
      el("h3", "Compiler"),
      quoted(result.compile.message, ".card.compiler"),
    ],
    result.objective && plots([result]),
    !result.partial && subtasks(result),
    failures(result, tests, source),
    otherOutput(result, tests),
    anyTestRan(result) &&
      folding(
        `tests ${result.index}`,
        !folded,
        el("h3", `All ${count(tests.length, "test")}`),
        testTable(result, tests),
      ),
  );
}
