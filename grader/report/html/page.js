// The overview: the header, and then each part that the results hold.

import { byProblem, data, page } from "./data.js";
import { failureCard } from "./failure.js";
import { findingSections } from "./findings.js";
import { hardeningContent } from "./harden.js";
import { outputsOf } from "./listings.js";
import { bar, el, section, tile } from "./parts.js";
import { problemSection } from "./problem.js";
import { scoreboard } from "./scoreboard.js";
import { submissionView } from "./submission.js";
import { joined, outOf, points, scoreOf } from "./words.js";

export const shownInline =
  page.feedback || (data.results.length === 1 && !page.class && !page.verification);

function header() {
  const nextStep = page.next_step && el("small", `; ${page.next_step}`);
  return el(
    "header",
    el("h1", document.title),
    page.headline && el(`p.conclusion.${page.tone}`, page.headline, nextStep),
    el("p.aside", joined(page.facts)),
  );
}

function counterexample() {
  const find = data.counterexample;
  const [expected, found] = outputsOf(find);
  const name = `seed ${find.seed}, size ${find.size}`;
  return section(
    "Counterexample",
    null,
    failureCard(
      { ...find, name, evidence: { input: { text: find.input }, expected, found } },
      find,
    ),
    find.command && [el("h3", "To find it again"), el("pre.card", find.command)],
  );
}

function classTile({ problem, solved, graded }) {
  if (!graded) return tile(problem, "–", " none graded");
  if (byProblem.get(problem)[0].objective) return tile(problem, graded, " graded");
  return tile(problem, solved, ` of ${graded} solved it`, bar(solved / graded, ".gain"));
}

// Every problem that was set, so that the contestant sees what is missing.
function ownTile(column, index) {
  const cell = page.standings[0].cells[index];
  const result = data.results[cell.result];
  const worth = column.weight === 0 ? column.max_score : column.weight;
  const most = worth !== null && ` of ${points(worth)}`;
  const uncounted = column.weight === 0 && el("span.aside", "not counted in the total");
  if (result?.scored) {
    const scaled =
      column.worth && el("span.aside", `scaled from ${scoreOf(result)}${outOf(result)}`);
    return tile(column.problem, points(cell.points), most, uncounted || scaled);
  }
  return tile(column.problem, "–", most, [
    result || cell.ungraded ? el("span.ungraded", "not graded") : el("span.aside", "not submitted"),
    uncounted,
  ]);
}

// A counterexample says all that there is to say of its submission.
function submissions() {
  if (!shownInline) return page.tallies.map(problemSection);
  return (
    !data.counterexample && data.results.map((result) => submissionView(result, page.feedback))
  );
}

export function overviewContent() {
  return [
    header(),
    page.feedback && el("div.tiles", page.columns.map(ownTile)),
    page.class && [el("div.tiles", page.tallies.map(classTile)), scoreboard()],
    data.counterexample && counterexample(),
    data.hardening ? hardeningContent() : findingSections(false),
    !page.feedback && submissions(),
    findingSections(true),
    page.feedback && submissions(),
  ];
}
