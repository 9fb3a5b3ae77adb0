// Numbered lines of text: excerpts of a test's data.

import { el } from "./parts.js";
import { count } from "./words.js";

const MOST_LINES = 200;
const MOST_CHARACTERS = 20000;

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

function shortened(source) {
  const text = source.text.slice(0, MOST_CHARACTERS).split("\n", MOST_LINES).join("\n");
  if (source.whole || text.length >= source.text.length - 1) return source;
  return { ...source, text, cut_after: true, left_out: source.text.length - text.length };
}

export function excerpt(title, given, action) {
  if (typeof given?.text !== "string") return null;
  const source = shortened(given);
  const lines = markedLines(source);
  return el(
    "figure",
    el("figcaption", title, action),
    el(
      "div.code",
      source.cut_before && remarkLine("…"),
      lines.map((content, index) => numberedLine((source.first_line || 1) + index, content)),
      !lines.length && remarkLine("empty"),
      source.cut_after &&
        remarkLine(source.left_out ? `… ${count(source.left_out, "more character")}` : "…"),
    ),
  );
}

// The whole of a file, with the mark that an excerpt of it has.
export function widened(part, text) {
  if (typeof text !== "string") return part;
  const whole = { text, whole: true };
  const before = text.split("\n", (part?.first_line || 1) - 1).join("\n").length;
  const at = part?.mark_length ? text.indexOf(part.text, before) : -1;
  if (at < 0) return whole;
  const offset = new TextEncoder().encode(text.slice(0, at)).length;
  return { ...whole, mark_start: offset + part.mark_start, mark_length: part.mark_length };
}
