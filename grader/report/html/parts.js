// The pieces that every view of the HTML report is made from. Text from the results reaches the
// page only as text nodes and attribute values; nothing here parses markup.

import { meanings, page } from "./data.js";

// el("a.back", {href: "#"}, "Back"). The attributes are optional; absent children are left out.
export function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  if (classes.length) node.className = classes.join(" ");
  if (children[0]?.constructor === Object) {
    for (const [name, value] of Object.entries(children.shift())) {
      if (name.startsWith("on")) node[name] = value;
      else node.setAttribute(name, value);
    }
  }
  for (const child of children.flat(Infinity)) {
    if (child || child === 0) node.append(child);
  }
  return node;
}

// Colour only repeats what a letter or a word already says.
export function tone(verdict) {
  return (
    { AC: "good", SKIP: "idle", JE: "broken", TLE: "slow", MLE: "slow", OLE: "slow" }[verdict] ??
    "bad"
  );
}

export function resultTone(result) {
  if (result.full) return "good";
  if (result.verdict === "JE" || result.verdict === "SKIP") return tone(result.verdict);
  return result.verdict === "AC" || result.score > 0 ? "partial" : "bad";
}

export function badge(verdict) {
  return el(`span.badge.${tone(verdict)}`, { title: meanings.get(verdict) }, verdict);
}

export function letter(verdict) {
  return { AC: "✓", SKIP: "–" }[verdict] ?? verdict[0];
}

export function legend(verdicts) {
  const entries = page.verdicts.filter(([id]) => verdicts.has(id));
  return el(
    "p.legend",
    entries.map(([id, meaning]) => el("span", el(`span.tick.${tone(id)}`, letter(id)), meaning)),
  );
}

export function bar(share, style = "") {
  const fill = el("span");
  fill.style.width = `${Math.min(Math.max(share || 0, 0), 1) * 100}%`;
  return el(`span.bar${style}`, { "aria-hidden": "true" }, fill);
}

// An amount in words, and drawn on a track whose right end is the limit.
export function meter(words, amount, limit, exceeded) {
  const share = amount / limit;
  const style = exceeded || share >= 1 ? ".over" : share >= 0.5 ? ".near" : "";
  return el("span.meter", el("span", words), limit > 0 && bar(exceeded ? 1 : share, style));
}

// Lines with a caret under them must not wrap.
export const hasCaret = (text) => /^[\s\d|~-]*\^/m.test(text);

// A program's own words.
export function quoted(text, style = "") {
  return hasCaret(text)
    ? el(`pre${style}.aligned`, { tabindex: 0 }, text)
    : el(`pre${style}`, text);
}

// A message's first line is the reason; any more is a program's own words, such as a traceback.
export function splitMessage(message) {
  const [reason, ...rest] = (message ?? "").split("\n");
  const more = rest.join("\n").trimEnd();
  return [reason, more && quoted(more, ".code.more-lines")];
}

export function tile(label, value, aside, drawing) {
  return el("div.tile", el("span.label", label), el("strong", value, el("small", aside)), drawing);
}

export function section(title, aside, ...content) {
  return el("section", el("div.heading", el("h2", title), aside), content);
}

export const resultLink = (result, text) => el("a.name", { href: `#${result.index}` }, text);
