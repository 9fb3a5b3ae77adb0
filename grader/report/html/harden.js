// The view of `grader harden`: the holes by the input that shows them, and how much was covered.

import { copyButton } from "./copy.js";
import { data, meanings, page } from "./data.js";
import { findingSections } from "./findings.js";
import { excerpt, outputsOf } from "./listings.js";
import { badge, bar, el, meter, quoted, section, splitMessage } from "./parts.js";
import { table } from "./tables.js";
import { count, duration, runTime } from "./words.js";

const KINDS = {
  slow: "passes the tests, but is too slow on this input",
  suspect: "passes the tests, but fails on this input",
};

const placeOf = (item) => (item.line ? `${item.file}:${item.line}` : item.file);

function diffView(change) {
  const line = (text) => el("div", text.startsWith("+") ? el("mark", text) : text);
  return el(
    "div.code.more-lines",
    { style: "white-space: pre-wrap" },
    change.split("\n").map(line),
  );
}

function timeAgainstLimit(hole) {
  const time = runTime(hole.time_ms, hole.stopped);
  const words = `${time}, against a limit of ${duration(hole.limit_ms)}`;
  return el("p.against-limit", meter(words, hole.time_ms, hole.limit_ms, true));
}

function holeCard(hole, input) {
  const [reason, more] = splitMessage(hole.message);
  const [expected, found] = outputsOf(hole);
  return el(
    "div.card.failure.hole",
    el("h4", badge(hole.verdict), el("span.name", placeOf(hole)), el("small", KINDS[hole.kind])),
    el("p.reason", reason || meanings.get(hole.verdict)),
    more,
    hole.limit_ms > 0 && timeAgainstLimit(hole),
    hole.change && diffView(hole.change),
    el(
      "div.evidence",
      input,
      hole.kind !== "slow" && [excerpt("Reference output", expected), excerpt("Its output", found)],
    ),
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
  const {
    changes,
    suspects,
    unbroken_suspects: unbroken,
    inputs,
    inputs_tried: tried,
  } = data.hardening;
  const [total, noun] = suspects ? [suspects, "suspect"] : [changes, "change"];
  const columns = [
    {
      title: `Of ${count(total, noun)}`,
      draw: (fate) => el("span.meter", el("b", fate.count), bar(fate.count / total)),
    },
    { title: "Outcome", draw: (fate) => fate.meaning },
  ];
  const runs = `; each ${noun} that showed no fault was run on at least ${tried}`;
  return [
    page.fates.length > 0 && table("fates", columns, page.fates),
    el("p.aside", count(inputs, "new input"), data.survivors.length + unbroken > 0 && runs, "."),
  ];
}

// The end of the tested range that falls short is marked.
function bounds() {
  const rows = data.bounds ?? [];
  const range = (row, which) => {
    const end = (side) => {
      const text = row[`${which}_${side}`] ?? "?";
      return which === "reached" && row[`${side}_unreached`] ? el("mark", text) : text;
    };
    return [end("least"), " to ", end("most")];
  };
  const isShort = (row) => row.least_unreached || row.most_unreached;
  const columns = [
    rows.some((row) => row.subtask) && { title: "Subtask", draw: (row) => row.subtask },
    { title: "Value", draw: (row) => el("code", row.value) },
    { title: "Allowed", draw: (row) => range(row, "allowed") },
    {
      title: "Tested",
      draw: (row) => [
        range(row, "reached"),
        isShort(row) && [" ", el("span.badge.partial", "not reached")],
      ],
    },
  ];
  const { shape } = data.hardening;
  return (
    rows.length > 0 &&
    section(
      "Bounds",
      null,
      shape && [el("p.aside", "The inputs are read as"), quoted(shape, ".card")],
      table("bounds", columns.filter(Boolean), rows),
    )
  );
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
    bounds(),
    listSection("Lines that no test runs", "unrun", data.unrun_lines, "Text", (item) =>
      el("code", item.text),
    ),
    listSection("Changes that showed no fault", "survivors", data.survivors, "Change", (item) => [
      diffView(item.change),
      item.message,
    ]),
  ];
}
