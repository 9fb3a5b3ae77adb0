// Contestants by problems, and the search among them.

import { data, page } from "./data.js";
import { searchWords } from "./names.js";
import { bar, el, section } from "./parts.js";
import { scoreCell } from "./problem.js";
import { paper, view, wideTable } from "./tables.js";
import { count, points } from "./words.js";

function boardCell(cell) {
  if (cell.result !== undefined) return scoreCell(data.results[cell.result], cell.points);
  return cell.ungraded
    ? el("span.ungraded", { title: "work was sent, but not graded" }, "not graded")
    : el("span.absent", { title: "nothing was sent" }, "–");
}

const problemColumn = (column, index) => ({
  title: [column.problem, column.worth && el("small.weight", column.worth)],
  style: ".middle",
  descending: true,
  key: (row) => row.cells[index].points ?? null,
  draw: (row) => boardCell(row.cells[index]),
});

function totalCell(row) {
  return el(
    "span.meter.total",
    el("b", row.gap ? { title: row.gap } : {}, row.total_text),
    page.most_points > 0 && bar(row.total / page.most_points, ".gain"),
  );
}

function lateBadge() {
  const penalty = data.late_penalty > 0 && `, −${data.late_penalty}%`;
  return [" ", el("span.badge.partial", "late", penalty)];
}

// What went into the gradebook, or stayed there.
function markColumn() {
  const marks = new Map(
    data.contestants?.filter((one) => one.mark).map((one) => [one.contestant, one]),
  );
  function draw(row) {
    const { mark, kept_mark: kept } = marks.get(row.contestant) ?? {};
    return kept ? [el("span.badge.partial", `${kept} kept`), el("small", `earns ${mark}`)] : mark;
  }
  return marks.size > 0 && { title: "Mark", style: ".middle.mark", draw };
}

export function scoreboard() {
  const first = [
    { title: "#", style: ".rank", key: (row) => row.rank, draw: (row) => row.rank_text },
    {
      title: "Contestant",
      style: ".wide",
      key: (row) => row.label,
      draw: (row) => [el("span.name", row.label), row.late && lateBadge()],
    },
    {
      title: page.most_points === null ? "Total" : `Total, of ${points(page.most_points)}`,
      descending: true,
      key: (row) => row.total,
      draw: totalCell,
    },
    markColumn(),
  ].filter(Boolean);
  const board = wideTable("scoreboard", first, page.columns.map(problemColumn), page.standings);
  const status = el("p.aside.search-status", { role: "status" });
  status.redraw = () => {
    const words = paper.printing ? [] : searchWords(view.search);
    const rows = page.standings.filter((row) => {
      const name = searchWords(`${row.label} ${row.id ?? ""}`).join(" ");
      return words.every((word) => name.includes(word));
    });
    board.setItems(rows);
    status.textContent = !words.length
      ? ""
      : rows.length
        ? `${rows.length} of ${count(page.standings.length, "contestant")} shown.`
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
    el("input", {
      type: "search",
      placeholder: label,
      "aria-label": label,
      value: view.search,
      oninput,
    }),
    board,
    status,
    page.standings.some((row) => row.gap) &&
      el("p.aside", "– nothing was sent. A total with + or ? lacks work that was not graded."),
  );
}
