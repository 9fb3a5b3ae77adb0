// Errors, warnings and notes, under their headings.

import { data, isClass, isVerify, shortPath } from "./data.js";
import { el, section } from "./parts.js";
import { table } from "./tables.js";

function findingsTable(title, items) {
  if (!items.length) return null;
  const tones = { error: "bad", warning: "partial", note: "idle" };
  const weight = (finding) => Object.keys(tones).indexOf(finding.severity);
  const subject = (finding) =>
    [(isVerify || !finding.file) && finding.problem, shortPath(finding.file, finding.contestant)]
      .filter(Boolean)
      .join(": ");
  const columns = [
    {
      title: "Severity",
      key: weight,
      draw: (finding) => el(`span.badge.${tones[finding.severity]}`, finding.severity),
    },
    { title: "File", key: subject, draw: (finding) => el("span.name", subject(finding)) },
    { title: "Reason", style: ".reason", draw: (finding) => finding.message },
  ];
  const sorted = [...items].sort((a, b) => weight(a) - weight(b));
  return section(title, null, table("findings", columns, sorted, { id: title, step: 100 }));
}

export const ungradedFindings = data.findings.filter((_, index) => data.ungraded[index]);

// A class's notes can be long, so they come after what is known of its `problems`.
export function findings(problems) {
  if (!isClass && !data.feedback) return findingsTable("Findings", data.findings);
  const others = data.findings.filter((_, index) => !data.ungraded[index]);
  const ofGradebook = (finding) => finding.kind === "gradebook";
  return [
    findingsTable("Not graded", ungradedFindings),
    findingsTable("Gradebook", others.filter(ofGradebook)),
    problems,
    findingsTable("Notes", others.filter((finding) => !ofGradebook(finding))),
  ];
}
