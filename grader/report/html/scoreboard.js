// Contestants by problems, and the search among them.

import { byProblem, data, hasScore } from "./data.js";
import { bar, el, section } from "./parts.js";
import { scoreCell } from "./problem.js";
import { paper, view, wideTable } from "./tables.js";
import { count, points, sum } from "./words.js";

export const mostPoints = sum(data.columns, ({ weight }) => weight ?? Infinity);

export const isWeighted = (column) => column.weight !== column.max_score;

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

export const isUnsettled = (row) => row.ungraded.length > 0 || unscored.has(row.contestant);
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

export function scoreboard() {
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
