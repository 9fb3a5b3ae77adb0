// The overview of the HTML report: what each command has to say first, and the scoreboard.

import { hardeningContent, hardeningFacts } from "./harden.js";
import {
  bar, count, data, el, hasScore, isClass, isVerify, outOf, points, section, shortPath, sum, tile,
} from "./parts.js";
import { problemSection, scoreCell } from "./problem.js";
import { failureCard, submissionView } from "./submission.js";
import { paper, table, view, wideTable } from "./tables.js";

export const shownInline = data.feedback || (data.results.length === 1 && !isClass && !isVerify);
const byProblem = new Map(data.columns.map(({ problem }) => [problem, []]));
for (const result of data.results) byProblem.get(result.problem).push(result);
const mostPoints = sum(data.columns, ({ weight }) => weight ?? Infinity);

const isWeighted = (column) => column.weight !== column.max_score;

function emptyCell(row, problem) {
  return row.ungraded.includes(problem)
    ? el("span.ungraded", { title: "work was sent, but not graded" }, "not graded")
    : el("span.absent", { title: "nothing was sent" }, "–");
}

function problemColumn(column) {
  const best = new Map();
  for (const result of byProblem.get(column.problem)) {
    if (!(best.get(result.contestant)?.score >= result.score)) best.set(result.contestant, result);
  }
  return {
    title: [column.problem, isWeighted(column) && el("small.weight", `counts ${points(column.weight)}`)],
    style: ".middle",
    descending: true,
    key: (row) => best.get(row.contestant)?.score ?? null,
    draw: (row) =>
      best.has(row.contestant) ? scoreCell(best.get(row.contestant)) : emptyCell(row, column.problem),
  };
}

const isUnsettled = (row) => row.ungraded.length > 0 || unscored.has(row.contestant);
const unscored = new Set(data.results.filter((one) => !hasScore(one)).map((one) => one.contestant));

function totalCell(row) {
  const total = !isUnsettled(row) ? points(row.total) : row.total ? `${points(row.total)}+` : "?";
  return el(
    "span.meter.total",
    el("b", isUnsettled(row) ? { title: row.gap ?? "" } : {}, total),
    mostPoints > 0 && mostPoints < Infinity && bar(row.total / mostPoints, ".gain"),
  );
}

const searchable = (text) =>
  text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().split(/\s+/).filter(Boolean);

function scoreboard() {
  const first = [
    { title: "#", style: ".rank", key: (row) => row.rank, draw: (row) => row.rank },
    {
      title: "Contestant",
      style: ".wide",
      key: (row) => row.label,
      draw: (row) => [el("span.name", row.label), row.late && [" ", el("span.badge.partial", "late")]],
    },
    {
      title: mostPoints < Infinity ? `Total, of ${points(mostPoints)}` : "Total",
      descending: true,
      key: (row) => row.total,
      draw: totalCell,
    },
  ];
  const board = wideTable("scoreboard", first, data.columns.map(problemColumn), data.standings);
  const status = el("p.aside.search-status", { role: "status" });
  status.redraw = () => {
    const words = paper.printing ? [] : searchable(view.search);
    const rows = data.standings.filter((row) => {
      const name = searchable(`${row.label} ${row.id ?? ""}`).join(" ");
      return words.every((word) => name.includes(word));
    });
    board.setItems(rows);
    status.textContent = !words.length
      ? ""
      : rows.length
        ? `${rows.length} of ${count(data.standings.length, "contestant")} shown.`
        : `No contestant matches “${view.search.trim()}”.`;
  };
  function oninput({ target }) {
    view.search = target.value;
    status.redraw();
  }
  if (view.search) status.redraw();
  const label = "Find a contestant";
  return section(
    "Scoreboard",
    el("input", { type: "search", placeholder: label, "aria-label": label, value: view.search, oninput }),
    board,
    status,
    data.standings.some(isUnsettled) &&
      el("p.aside", "– nothing was sent. A total with + or ? lacks work that was not graded."),
  );
}

function findingsTable(title, items) {
  if (!items.length) return null;
  const tones = { error: "bad", warning: "partial", note: "idle" };
  const weight = (finding) => Object.keys(tones).indexOf(finding.severity);
  const subject = (finding) =>
    [(isVerify || !finding.file) && finding.problem, shortPath(finding.file, finding.contestant)]
      .filter(Boolean)
      .join(": ");
  const columns = [
    {
      title: "Severity",
      key: weight,
      draw: (finding) => el(`span.badge.${tones[finding.severity]}`, finding.severity),
    },
    { title: "File", key: subject, draw: (finding) => el("span.name", subject(finding)) },
    { title: "Reason", style: ".reason", draw: (finding) => finding.message },
  ];
  const sorted = [...items].sort((a, b) => weight(a) - weight(b));
  return section(title, null, table("findings", columns, sorted, { id: title, step: 100 }));
}

const ungradedFindings = data.findings.filter((_, index) => data.ungraded[index]);

// A class's notes can be long, so they come after what is known of its `problems`.
function findings(problems) {
  if (!isClass && !data.feedback) return findingsTable("Findings", data.findings);
  const others = data.findings.filter((_, index) => !data.ungraded[index]);
  const ofGradebook = (finding) => finding.kind === "gradebook";
  return [
    findingsTable("Not graded", ungradedFindings),
    findingsTable("Gradebook", others.filter(ofGradebook)),
    problems,
    findingsTable("Notes", others.filter((finding) => !ofGradebook(finding))),
  ];
}

// For an input that a search found, with whatever else is known of its run.
function foundInputCard(found, name) {
  const evidence = {
    input: { text: found.input },
    expected: { text: found.expected },
    found: { text: found.found },
  };
  return failureCard({ ...found, name, evidence }, found);
}

function counterexample() {
  const found = data.counterexample;
  if (!found) return null;
  return section(
    "Counterexample",
    null,
    foundInputCard(found, `seed ${found.seed}, size ${found.size}`),
    found.command && [el("h3", "To find it again"), el("pre.card", found.command)],
  );
}

const errorCount = sum(data.findings, (finding) => finding.severity === "error");
const judgeErrors = sum(data.results, (result) => result.verdict === "JE");

export function conclusion() {
  const { tone: style, headline, next_step: nextStep } = data.overview;
  return headline && el(`p.conclusion.${style}`, headline, nextStep && el("small", `; ${nextStep}`));
}

export function facts() {
  const results = data.results;
  if (data.feedback) {
    const [own] = data.standings;
    const most = mostPoints < Infinity ? ` of ${points(mostPoints)}` : "";
    return [
      `${points(own.total)}${most} points${isUnsettled(own) ? " so far" : ""}`,
      count(results.length, "graded submission"),
      own.late && "handed in late",
    ];
  }
  if (data.hardening) return hardeningFacts();
  if (!isClass && !isVerify && !results.length) return [];
  const reused = sum(results, (result) => result.reused);
  const ungraded = sum(ungradedFindings, (finding) => finding.severity === "error");
  return [
    data.shard && `Shard ${data.shard.index} of ${data.shard.count} only`,
    isClass && count(data.standings.length, "contestant"),
    count(data.columns.length, "problem"),
    count(results.length, isVerify ? "solution" : "submission"),
    reused > 0 && `${reused} reused`,
    judgeErrors > 0 && count(judgeErrors, "judge error"),
    isClass && ungraded > 0 && `${ungraded} not graded`,
    isVerify && count(errorCount, "error"),
  ];
}

function classTile([problem, results]) {
  if (!results.length) return tile(problem, "–", " none graded");
  const solved = sum(results, (result) => result.full);
  return tile(problem, solved, ` of ${results.length} solved it`, bar(solved / results.length, ".gain"));
}

// Every problem that was set, so that the contestant sees what is missing.
function ownTile(column) {
  const [result] = byProblem.get(column.problem);
  const weight = isWeighted(column) && el("span.aside", `counts ${points(column.weight)} in the total`);
  if (result && hasScore(result))
    return tile(column.problem, points(result.score), outOf(result), weight);
  const sent = result || data.standings[0].ungraded.includes(column.problem);
  return tile(column.problem, "–", outOf(column), [
    sent ? el("span.ungraded", "not graded") : el("span.aside", "not submitted"),
    weight,
  ]);
}

export function overviewContent() {
  const found = () => (data.hardening ? hardeningContent(findings()) : [counterexample(), findings()]);
  const views = () => data.results.map((result) => submissionView(result, data.feedback));
  if (data.feedback) return [el("div.tiles", data.columns.map(ownTile)), found(), views()];
  if (shownInline) return [found(), views()];
  const problems = [...byProblem].map(problemSection);
  if (!isClass) return [found(), problems];
  return [el("div.tiles", [...byProblem].map(classTile)), scoreboard(), findings(problems)];
}
