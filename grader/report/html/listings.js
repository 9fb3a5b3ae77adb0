// Numbered lines of text: excerpts of a test's data.

import { el, hasCaret } from "./parts.js";
import { count } from "./words.js";

const MOST_LINES = 200;
const MOST_CHARACTERS = 20000;
const LINES_BEFORE_MARK = 20;
const CHARACTERS_BEFORE_MARK = 1000;

const byteLength = (text) => new TextEncoder().encode(text).length;

// The line end is part of the text, so that a selection keeps blank lines.
export function numberedLine(number, content, style = "") {
  return el(`span.line${style}`, { "data-number": number }, content, "\n");
}

export const remarkLine = (text) => el("span.line.remark", { "data-remark": text });

// The mark counts bytes of UTF-8, as in the results document.
function markedLines(source) {
  const bytes = new TextEncoder().encode(source.text);
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  const start = source.mark_start ?? 0;
  const cuts = [0, start, start + (source.mark_length ?? 0), bytes.length];
  const lines = [[]];
  for (let part = 0; part < 3; part++) {
    const pieces = decoder.decode(bytes.subarray(cuts[part], cuts[part + 1])).split("\n");
    pieces.forEach((piece, index) => {
      if (index) lines.push([]);
      const text = part === 1 && index < pieces.length - 1 ? `${piece}↵` : piece;
      if (text) lines.at(-1).push(part === 1 ? el("mark", text) : text);
    });
  }
  if (!lines.at(-1).length) lines.pop();
  return lines;
}

// Where a window on a long text starts, so that the mark at `at` is in it.
function windowStart(text, at) {
  const lines = text.slice(0, at).split("\n");
  if (lines.length < MOST_LINES / 2 && at < MOST_CHARACTERS / 2) return 0;
  const before = lines.slice(-LINES_BEFORE_MARK).join("\n");
  return at - Math.min(before.length, CHARACTERS_BEFORE_MARK);
}

function shortened(source) {
  if (source.whole) return source;
  const marked = source.mark_length ? source.mark_start : 0;
  const before = new TextEncoder().encode(source.text).subarray(0, marked);
  const start = windowStart(source.text, source.open_at ?? new TextDecoder().decode(before).length);
  const skipped = source.text.slice(0, start);
  const text = source.text
    .slice(start, start + MOST_CHARACTERS)
    .split("\n", MOST_LINES)
    .join("\n");
  const rest = source.text.length - start - text.length;
  return {
    ...source,
    text: rest > 1 ? text : source.text.slice(start),
    first_line: (source.first_line || 1) + skipped.split("\n").length - 1,
    mark_start: Math.max(marked - byteLength(skipped), 0),
    cut_before: source.cut_before || start > 0,
    cut_after: source.cut_after || rest > 1,
    left_out: rest > 1 && !source.cut_after ? rest : 0,
  };
}

export function excerpt(title, given, action) {
  if (typeof given?.text !== "string") return null;
  const source = shortened(given);
  const lines = markedLines(source);
  return el(
    "figure",
    el("figcaption", title, action),
    el(
      hasCaret(source.text) ? "div.code.aligned" : "div.code",
      source.cut_before && remarkLine("…"),
      lines.map((content, index) => numberedLine((source.first_line || 1) + index, content)),
      !lines.length && remarkLine("empty"),
      source.cut_after &&
        remarkLine(source.left_out ? `… ${count(source.left_out, "more character")}` : "…"),
    ),
  );
}

// The whole of a file, with the mark that an excerpt of it has. An excerpt has no carriage returns.
export function widened(part, file) {
  if (typeof file !== "string") return part;
  const text = file.replaceAll("\\x0d\n", "\n");
  const whole = { text, whole: true };
  if (!part?.mark_length && !part?.cut_before) return whole;
  const before = text.split("\n", (part.first_line || 1) - 1).join("\n").length;
  const at = text.indexOf(part.text, before);
  if (at < 0 || !part.mark_length) return part;
  const start = byteLength(text.slice(0, at)) + part.mark_start;
  return { ...whole, mark_start: start, mark_length: part.mark_length };
}

// Both outputs of a search's find, at their difference. Where the results do not say where that is,
// it is taken to be the first word that differs.
export function outputsOf(find) {
  if (find.expected_excerpt && find.found_excerpt)
    return [find.expected_excerpt, find.found_excerpt];
  const texts = [find.expected, find.found];
  if (texts.some((text) => typeof text !== "string")) return texts.map((text) => ({ text }));
  const readers = texts.map((text) => text.matchAll(/\S+/g));
  let words;
  do words = readers.map((reader) => reader.next().value);
  while (words[0] && words[0][0] === words[1]?.[0]);
  return texts.map((text, side) => {
    const word = words[side];
    if (!word) return { text, open_at: words[1 - side] ? text.length : 0 };
    return {
      text,
      mark_start: byteLength(text.slice(0, word.index)),
      mark_length: byteLength(word[0]),
    };
  });
}

// A box that scrolls starts at its mark. That takes a layout, so call this once `root` is shown.
export function scrollToMarks(root) {
  for (const box of root.querySelectorAll(".evidence .code")) {
    const mark = box.querySelector("mark");
    if (!mark) continue;
    const offset = mark.getBoundingClientRect().top - box.getBoundingClientRect().top;
    if (offset > box.clientHeight * 0.8) box.scrollTop += offset - box.clientHeight / 2;
  }
}
