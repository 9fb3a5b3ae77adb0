// The view of `grader harden`: the holes by the input that shows them, and how much was covered.

import { copyButton } from "./copy.js";
import { data, meanings, page } from "./data.js";
import { findingSections } from "./findings.js";
import { excerpt, outputsOf } from "./listings.js";
import { badge, bar, el, section, splitMessage } from "./parts.js";
import { table } from "./tables.js";
import { count } from "./words.js";

const placeOf = (item) => (item.line ? `${item.file}:${item.line}` : item.file);

function diffView(change) {
  const line = (text) => el("div", text.startsWith("+") ? el("mark", text) : text);
  return el("div.code.more-lines", { style: "white-space: pre-wrap" }, change.split("\n").map(line));
}

function holeCard(hole, input) {
  const [reason, more] = splitMessage(hole.message);
  const [expected, found] = outputsOf(hole);
  return el(
    "div.card.failure.hole",
    el("h4", badge(hole.verdict), el("span.name", placeOf(hole))),
    el("p.reason", reason || meanings.get(hole.verdict)),
    more,
    hole.change && diffView(hole.change),
    el("div.evidence", input, excerpt("Reference output", expected), excerpt("Its output", found)),
  );
}

const inputFigure = (item) => excerpt("Input", { text: item.input }, copyButton(item));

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
      el("div.card.failure", el("div.evidence", inputFigure(holes[0]))),
      holes.map((hole) => holeCard(hole)),
    ),
  );
}

function listSection(title, name, items, heading, draw) {
  const columns = [
    { title: "Line", key: placeOf, draw: (item) => el("span.name", placeOf(item)) },
    { title: heading, style: ".reason", draw },
  ];
  return items.length > 0 && section(title, null, table(name, columns, items, { step: 20 }));
}

function fates() {
  const { changes, inputs, inputs_tried: tried } = data.hardening;
  const columns = [
    {
      title: `Of ${count(changes, "change")}`,
      draw: (fate) => el("span.meter", el("b", fate.count), bar(fate.count / changes)),
    },
    { title: "Outcome", draw: (fate) => fate.meaning },
  ];
  const runs = data.survivors.length > 0 && `; each change that showed no fault was run on at least ${tried}`;
  return [
    page.fates.length > 0 && table("fates", columns, page.fates),
    el("p.aside", count(inputs, "new input"), runs, "."),
  ];
}

export function hardeningContent() {
  return [
    fates(),
    findingSections(false),
    holeSections(),
    data.disagreements.length > 0 &&
      section(
        "Accepted solutions that fail on a new input",
        null,
        data.disagreements.map((item) => holeCard(item, inputFigure(item))),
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
