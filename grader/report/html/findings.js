// Errors, warnings and notes, under their headings.

import { page, shortPath } from "./data.js";
import { el, section, splitMessage } from "./parts.js";
import { table } from "./tables.js";

function findingsTable(title, items) {
  if (!items.length) return null;
  const tones = { error: "bad", warning: "partial", note: "idle" };
  const weight = (finding) => Object.keys(tones).indexOf(finding.severity);
  function subject({ problem, file, contestant }) {
    const parts = [(page.verification || !file) && problem, shortPath(file, contestant)];
    return [...new Set(parts.filter(Boolean))].join(": ");
  }
  const columns = [
    {
      title: "Severity",
      key: weight,
      draw: (finding) => el(`span.badge.${tones[finding.severity]}`, finding.severity),
    },
    { title: "File", key: subject, draw: (finding) => el("span.name", subject(finding)) },
    { title: "Reason", style: ".reason", draw: (finding) => splitMessage(finding.message) },
  ];
  const sorted = [...items].sort((a, b) => weight(a) - weight(b));
  return section(title, null, table("findings", columns, sorted, { id: title, step: 100 }));
}

// A class's notes can be long, so they come `last`, after what is known of its problems.
export function findingSections(last) {
  const chosen = page.headings.filter((heading) => heading.last === last);
  return chosen.map((heading) => findingsTable(heading.title, heading.findings));
}
