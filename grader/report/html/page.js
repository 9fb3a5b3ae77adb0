// The overview of the HTML report: what each command has to say first, and the scoreboard.

import { byProblem, data, hasScore, isClass, isVerify } from "./data.js";
import { failureCard } from "./failure.js";
import { findings, ungradedFindings } from "./findings.js";
import { hardeningContent, hardeningFacts } from "./harden.js";
import { bar, el, section, tile } from "./parts.js";
import { problemSection } from "./problem.js";
import { isUnsettled, isWeighted, mostPoints, scoreboard } from "./scoreboard.js";
import { submissionView } from "./submission.js";
import { count, outOf, points, sum } from "./words.js";

export const shownInline = data.feedback || (data.results.length === 1 && !isClass && !isVerify);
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
    count(byProblem.size, "problem"),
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
