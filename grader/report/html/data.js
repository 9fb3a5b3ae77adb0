// The results that the page holds, and ways into them.

import { sum } from "./words.js";

export const data = JSON.parse(document.getElementById("data").textContent);
export const meanings = new Map(data.verdicts);
export const collator = new Intl.Collator(undefined, { numeric: true });
export const isClass = data.overview.class && !data.feedback;
export const isVerify = data.overview.verification;
data.results.forEach((result, index) => (result.index = index));

export const byProblem = new Map(data.columns.map(({ problem }) => [problem, []]));
for (const result of data.results) {
  if (!byProblem.has(result.problem)) byProblem.set(result.problem, []);
  byProblem.get(result.problem).push(result);
}

export const failed = (verdict) => verdict !== "AC" && verdict !== "SKIP";

export const hasScore = (result) => result.verdict !== "JE" && !result.partial;

const labels = new Map(data.standings.map((row) => [row.contestant, row.label]));
export const labelOf = (result) => labels.get(result.contestant) ?? result.submission;

// With the contestant's name in place of a platform's long name for the folder.
export function shortPath(path, contestant) {
  const own = labels.has(contestant) && path?.startsWith(contestant);
  return own ? labels.get(contestant) + path.slice(contestant.length) : path;
}

export function testsOf(result) {
  const names = data.test_lists[result.test_list];
  const samples = new Set(data.sample_lists[result.test_list]);
  return result.tests.map(([verdict, us, kib, message, evidence], index) => ({
    index,
    name: names[index],
    sample: samples.has(index),
    verdict: data.verdicts[verdict][0],
    ms: us === null ? null : us / 1000,
    kib,
    message,
    evidence,
  }));
}

export const passedTests = (result) => sum(result.tests, ([code]) => data.verdicts[code][0] === "AC");
export const anyTestRan = (result) => result.tests.some(([, us]) => us !== null);
