// A submitted file, with the lines that a compiler or a crash blames.

import { numberedLine, remarkLine } from "./listings.js";
import { el } from "./parts.js";
import { baseName } from "./words.js";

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

// How a compiler came to a file or a function, and its quotations of the source.
const CONTEXT = /^(In file included|\s+(inlined )?from |\s*\d+ \|)/;

function linesNamedIn(message, result, source) {
  const numbers = [];
  const lines = (message ?? "").split("\n");
  lines.forEach((line, index) => {
    const heading = /^\s*-->/.test(line) ? lines[index - 1] : line;
    if (/\b(warning|note|hint)\b\s*[:[(]/i.test(heading ?? "")) return;
    if (result.verdict === "CE" && CONTEXT.test(line)) return;
    const own = line.replaceAll(baseName(source.name), "own.source");
    for (const [, inQuotes, bare, number] of own.matchAll(PLACE)) {
      const path = inQuotes ?? bare;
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
  marked.sort((a, b) => a - b);
  const where = `error at line${marked.length > 1 ? "s" : ""} ${marked.join(", ")}`;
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
