// What a class got wrong on one problem: its mistakes, and the subtasks and tests that it lost.

import { data, failed, labelOf, shortPath, testsOf } from "./data.js";
import { dataOf, failureCard } from "./failure.js";
import { scrollToMarks } from "./listings.js";
import { badge, bar, el, quoted, resultLink } from "./parts.js";
import { folding, paged, table } from "./tables.js";
import { count } from "./words.js";

const MISTAKES_AT_FIRST = 5;

function example(result) {
  const tests = testsOf(result);
  const failing = tests.filter((test) => failed(test.verdict));
  const test = failing.find((one) => one.verdict === result.verdict) ?? failing[0];
  return [
    el("p.aside", "Example: ", resultLink(result, shortPath(result.submission, result.contestant))),
    test
      ? failureCard(test, dataOf(result, test))
      : quoted(result.compile.message, ".card.compiler"),
  ];
}

// Its content is drawn when it is first opened, by a click or for paper.
function mistakeRow(mistake, graded) {
  const members = mistake.members.map((index) => data.results[index]);
  const content = el("div");
  const summary = [
    el("b", `${members.length} of ${graded}`),
    badge(members[0].verdict),
    el("span.what", mistake.failure, el("small", mistake.reason)),
  ];
  const row = folding(`mistake ${mistake.members[0]}`, false, summary, content);
  row.fill = () => {
    if (content.firstChild) return;
    const links = members.map((result) => [resultLink(result, labelOf(result)), " "]);
    content.append(el("p.members", links), ...example(members[0]));
    scrollToMarks(content);
  };
  row.ontoggle = row.fill;
  if (row.open) row.fill();
  return row;
}

export function mistakes(tally) {
  if (!tally.mistakes.length) return null;
  const list = el("div");
  const draw = (mistake) => mistakeRow(mistake, tally.graded);
  const more = paged(`mistakes ${tally.problem}`, list, tally.mistakes, draw, MISTAKES_AT_FIRST);
  return [el("h3", "Mistakes, the most common first"), el("div.card.mistakes", list, more)];
}

function lossTable(title, verb, rows, tally) {
  const columns = [
    { title, style: ".wide", key: (row) => row.name, draw: (row) => el("span.name", row.name) },
    {
      title: verb,
      descending: true,
      key: (row) => row.count,
      draw: (row) =>
        el(
          "span.meter",
          el("span", `${row.count} of ${tally.graded}`),
          bar(row.count / tally.graded, ".loss"),
        ),
    },
    {
      title: "Verdicts",
      draw: (row) =>
        Object.entries(row.verdicts).map(([verdict, times]) => [
          el("span.times", badge(verdict), ` ${times}`),
          " ",
        ]),
    },
  ];
  return (
    rows.length > 0 &&
    table("failures", columns, rows, { id: `${title} ${tally.problem}`, step: 8 })
  );
}

export function losses(tally) {
  if (![...tally.subtasks, ...tally.tests].some((row) => row.count)) return null;
  return [
    el("h3", `Failures among the ${count(tally.graded, "graded submission")}`),
    el(
      "div.side-by-side",
      lossTable("Subtask", "Lost by", tally.subtasks, tally),
      lossTable("Test", "Failed", tally.tests, tally),
    ),
  ];
}
