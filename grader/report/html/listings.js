// Numbered lines of text: excerpts of a test's data, with a way to copy an input, and sources.

import { count, el } from "./parts.js";

const MOST_LINES = 200;
const MOST_CHARACTERS = 20000;

// The line end is part of the text, so that a selection keeps blank lines.
function numberedLine(number, content, style = "") {
  return el(`span.line${style}`, { "data-number": number }, content, "\n");
}

const remarkLine = (text) => el("span.line.remark", { "data-remark": text });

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

// Without the clipboard's own interface, as on a page served over plain HTTP.
function copyByEvent(text) {
  const oncopy = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", oncopy);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", oncopy);
  return copied;
}

async function copy(button, text) {
  let copied = true;
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    copied = copyByEvent(text);
  }
  button.textContent = copied ? "Copied" : "Not copied";
  setTimeout(() => (button.textContent = "Copy"), 2000);
}

// `holder` has the members "input" and, where that had to be escaped, "input_base64". A clipboard
// holds only text, so other bytes are offered as a file.
export function copyButton(holder) {
  if (typeof holder?.input !== "string") return null;
  let text = holder.input;
  if (holder.input_base64) {
    const bytes = Uint8Array.from(atob(holder.input_base64), (byte) => byte.charCodeAt(0));
    try {
      text = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
    } catch {
      const href = URL.createObjectURL(new Blob([bytes]));
      return el("a.copy", { href, download: "input.txt" }, "Save");
    }
  }
  const onclick = ({ currentTarget }) => copy(currentTarget, text);
  const title = "Copy the whole input";
  return el("button.copy", { type: "button", onclick, title, "aria-live": "polite" }, "Copy");
}

export const baseName = (path) => path.slice(path.lastIndexOf("/") + 1);

// A compiler may know a lone file as main.EXT, or by its class's or its problem's name.
function namesSource(result, source, path) {
  const name = baseName(path);
  if (baseName(source.name) === name || path.endsWith(`/${source.name}`)) return true;
  const stem = name.replace(/\.\w+$/, "");
  if (name.endsWith(".java")) return source.text.includes(`class ${stem}`);
  const aliases = ["main", "submitted", result.problem];
  return result.sources.length === 1 && !path.startsWith("/usr/") && aliases.includes(stem);
}

// As compilers and tracebacks write it: a.c:3, a.pas(3,1), File "a.py", line 3, a.php on line 3.
const PLACE = /(?:"([^"\n]+)", line |([^\s"(:]+\.\w+)(?::|\(| on line ))(\d+)/g;

function linesNamedIn(message, result, source) {
  const numbers = [];
  const lines = (message ?? "").split("\n");
  lines.forEach((line, index) => {
    const heading = /^\s*-->/.test(line) ? lines[index - 1] : line;
    if (/\b(warning|note|hint)\b\s*[:[(]|^In file included/i.test(heading ?? "")) return;
    const own = line.replaceAll(baseName(source.name), "own.source");
    for (const [, quoted, bare, number] of own.matchAll(PLACE)) {
      const path = quoted ?? bare;
      if (baseName(path) === "own.source" || namesSource(result, source, path))
        numbers.push(Number(number));
    }
  });
  return numbers;
}

function faultyLines(result, source, tests) {
  if (result.verdict === "CE") return new Set(linesNamedIn(result.compile.message, result, source));
  const crashes = tests.filter((test) => test.verdict === "RTE");
  const told = crashes.flatMap((test) => [test.message, test.evidence?.errors?.text]);
  return new Set(told.flatMap((message) => linesNamedIn(message, result, source)));
}

export function sourceListing(result, source, tests) {
  const faulty = faultyLines(result, source, tests);
  const lines = source.text.replace(/\n$/, "").split("\n");
  const marked = [...faulty].filter((number) => lines[number - 1] !== undefined);
  const where = `error at line${marked.length > 1 ? "s" : ""} ${marked.sort((a, b) => a - b).join(", ")}`;
  return el(
    "figure.card.source",
    el("figcaption", el("span.name", source.name), marked.length > 0 && el("span.where", where)),
    el(
      "div.code",
      lines.map((line, index) =>
        numberedLine(index + 1, line, faulty.has(index + 1) ? ".faulty" : ""),
      ),
      source.cut && remarkLine("… the rest is too long to show"),
    ),
  );
}
