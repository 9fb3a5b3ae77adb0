// Amounts as the other formats word them.

export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
export const points = (score) => String(Number(score.toFixed(Math.abs(score) < 1 ? 4 : 2)));
export const outOf = (item) => (item.max_score === null ? "" : ` / ${points(item.max_score)}`);
export const scoreOf = (result) => (result.scored ? points(result.score) : "?");
export const groupScore = (group) => (group.verdict === "JE" ? "?" : points(group.score));
export const whySkipped = (group) =>
  `requires ${group.failed_requirements.join(", ")}, which failed`;
export const mebibytes = (kib) => `${(kib / 1024).toFixed(kib < 10240 ? 1 : 0)} MiB`;
export const joined = (facts) => facts.filter(Boolean).join(" · ");

export function duration(ms) {
  if (ms >= 1000) return `${Number((ms / 1000).toFixed(2))} s`;
  return `${Number(ms.toFixed(ms < 10 ? 1 : 0))} ms`;
}

// The time of a run that was stopped is only a lower bound.
export const runTime = (ms, stopped) => (stopped ? "over " : "") + duration(ms);

export const baseName = (path) => path.slice(path.lastIndexOf("/") + 1);
