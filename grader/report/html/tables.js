// Tables that sort, and that draw their rows in steps. What the reader has done to each is kept in
// `view`, which outlasts a reload.

import { el } from "./parts.js";

const collator = new Intl.Collator(undefined, { numeric: true });

export const view = { order: {}, rows: {}, open: {}, search: "", scroll: 0, opener: null };
export const viewKey = `grader ${location.pathname}`;
export let reloaded = false;
try {
  const saved = sessionStorage.getItem(viewKey);
  reloaded = Boolean(saved) && performance.getEntriesByType("navigation")[0]?.type !== "navigate";
  if (reloaded) Object.assign(view, JSON.parse(saved));
} catch {
  // A page in a sandboxed frame has no storage, and starts afresh.
}

export const paper = { printing: false };

// The first `step` rows, and a button that adds more: drawing thousands at once is slow. The
// button's redraw() follows `printing`.
export function paged(key, body, items, draw, step) {
  const button = el("button.more", { type: "button", onclick: showMore });
  button.redraw = () => {
    const wanted = paper.printing ? items.length : Math.min(view.rows[key] ?? step, items.length);
    while (body.children.length > wanted) body.lastChild.remove();
    for (const item of items.slice(body.children.length, wanted)) body.append(draw(item));
    button.textContent = `${wanted} of ${items.length} shown`;
    button.hidden = wanted === items.length;
  };
  function showMore() {
    const shown = body.children.length;
    const focused = document.activeElement === button;
    view.rows[key] = shown + step * 10;
    button.redraw();
    if (focused) focusOn(body.children[shown], { preventScroll: true });
  }
  button.redraw();
  return button;
}

export function focusOn(element, options) {
  if (!element.hasAttribute("tabindex") && element.tabIndex < 0) element.tabIndex = -1;
  element.focus(options);
}

export function folding(key, open, summary, ...content) {
  const node = el("details", el("summary", summary), content);
  node.open = view.open[key] ?? open;
  node.firstChild.onclick = () => (view.open[key] = !node.open);
  return node;
}

function comparing(column, ascending) {
  return (first, second) => {
    const [a, b] = [column.key(first), column.key(second)];
    if (a === null || b === null) return (a === null) - (b === null);
    return (typeof a === "string" ? collator.compare(a, b) : a - b) * (ascending ? 1 : -1);
  };
}

// Columns are {title, style, draw(item), key(item), descending}; one with a key sorts on a click.
// `name` is the table's class, and with `id` tells it from the others on the page. The returned
// element's setItems() replaces the rows.
export function table(name, columns, items, { id = "", step = 200 } = {}) {
  const key = `${name} ${id}`;
  const body = el("tbody");
  const footer = el("div");
  const drawRow = (item) =>
    el(
      "tr",
      columns.map((column) => el(`td${column.style ?? ""}`, column.draw(item))),
    );
  function fill() {
    const [index, ascending] = view.order[key] ?? [];
    const column = columns[index]?.key && columns[index];
    for (const heading of headings) heading.removeAttribute("aria-sort");
    if (column) headings[index].setAttribute("aria-sort", ascending ? "ascending" : "descending");
    const rows = column ? [...items].sort(comparing(column, ascending)) : items;
    body.replaceChildren();
    footer.replaceChildren(paged(key, body, rows, drawRow, step));
  }
  const headings = columns.map((column, index) => {
    function onclick() {
      const [before, ascending] = view.order[key] ?? [];
      view.order[key] = [index, before === index ? !ascending : !column.descending];
      fill();
    }
    return el(
      `th${column.style ?? ""}`,
      { scope: "col" },
      column.key ? el("button", { type: "button", onclick }, column.title) : column.title,
    );
  });
  const node = el(
    "div.card",
    el("div.scroll", el(`table.${name}`, el("thead", el("tr", headings)), body)),
    footer,
  );
  node.setItems = (replacement) => {
    items = replacement;
    fill();
  };
  fill();
  return node;
}

const COLUMNS_ON_PAPER = 6;

// Paper does not scroll. There, the columns that `more` has too many of go on in further tables,
// which repeat the `first` ones.
export function wideTable(name, first, more, items, options = {}) {
  const onScreen = more.map((column, index) =>
    index < COLUMNS_ON_PAPER ? column : { ...column, style: `${column.style}.screen-only` },
  );
  const main = table(name, [...first, ...onScreen], items, options);
  const rest = el("div.continued");
  rest.redraw = () => {
    rest.replaceChildren();
    for (let at = COLUMNS_ON_PAPER; paper.printing && at < more.length; at += COLUMNS_ON_PAPER) {
      const columns = [...first, ...more.slice(at, at + COLUMNS_ON_PAPER)];
      const [index, ascending] = view.order[`${name} ${options.id ?? ""}`] ?? [];
      const sorter = [...first, ...more][index];
      const rows = sorter?.key ? [...items].sort(comparing(sorter, ascending)) : items;
      rest.append(table(name, columns, rows, { id: "continued" }));
    }
  };
  return Object.assign(el("div", main, rest), { setItems: main.setItems });
}
