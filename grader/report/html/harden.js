// The view of `grader harden`: the holes by the input that shows them, and how much was covered.

import { copyButton } from "./copy.js";
import { data, meanings } from "./data.js";
import { splitMessage } from "./failure.js";
import { excerpt } from "./listings.js";
import { badge, bar, el, section, tile } from "./parts.js";
import { table } from "./tables.js";
import { count } from "./words.js";

const placeOf = (item) => (item.line ? `${item.file}:${item.line}` : item.file);

function diffView(change) {
  const line = (text) => el("div", text.startsWith("+") ? el("mark", text) : text);
  return el("div.code.more-lines", { style: "white-space: pre-wrap" }, change.split("\n").map(line));
}

function holeCard(hole, ...figures) {
  const [reason, more] = splitMessage(hole.message);
  return el(
    "div.card.failure.hole",
    el("h4", badge(hole.verdict), el("span.name", placeOf(hole))),
    el("p.reason", reason || meanings.get(hole.verdict)),
    more,
    hole.change && diffView(hole.change),
    el("div.evidence", figures, excerpt("Its output", { text: hole.found })),
  );
}

function inputFigures(item) {
  return [
    excerpt("Input", { text: item.input }, copyButton(item)),
    excerpt("Reference output", { text: item.expected }),
  ];
}

function holeSections() {
  const byInput = new Map();
  for (const hole of data.holes) {
    if (!byInput.has(hole.input)) byInput.set(hole.input, []);
    byInput.get(hole.input).push(hole);
  }
  return [...byInput.values()].map((holes, index) =>
    section(
      `Input ${index + 1} shows ${count(holes.length, "hole")}`,
      null,
      el("div.card.failure", el("div.evidence", inputFigures(holes[0]))),
      holes.map((hole) => holeCard(hole)),
    ),
  );
}

function listSection(title, name, items, heading, draw) {
  const columns = [
    { title: "Line", key: placeOf, draw: (item) => el("span.name", placeOf(item)) },
    { title: heading, style: ".reason", draw },
  ];
  return items.length > 0 && section(title, null, table(name, columns, items, 20));
}

function hardeningTiles() {
  const counts = data.hardening;
  const share = counts.graded / Math.max(counts.changes, 1);
  return el(
    "div.tiles",
    tile("Changes graded", counts.graded, ` of ${counts.changes}`, bar(share, ".gain")),
    tile("Failed a test", counts.caught, counts.slow > 0 && ` and ${counts.slow} slow`),
    tile("Showed no fault", data.survivors.length),
    tile("Holes", data.holes.length),
    tile("New inputs", counts.inputs, data.survivors.length > 0 && ` (${counts.inputs_tried} run on each)`),
  );
}

export function hardeningFacts() {
  const counts = data.hardening;
  return [counts.problem, `seed ${counts.seed}`, !counts.validated && "the inputs are unproven"];
}

export function hardeningContent(findingsSection) {
  return [
    hardeningTiles(),
    findingsSection,
    holeSections(),
    data.disagreements.length > 0 &&
      section(
        "Accepted solutions that fail on a new input",
        null,
        data.disagreements.map((item) => holeCard(item, inputFigures(item))),
      ),
    listSection("Lines that no test runs", "unrun", data.unrun_lines, "Text", (item) =>
      el("code", item.text),
    ),
    listSection("Changes that showed no fault", "survivors", data.survivors, "Change", (item) => [
      diffView(item.change),
      item.message,
    ]),
  ];
}
