// The results that the page holds, and ways into them. `page` has what html/data.c worked out.

export const data = JSON.parse(document.getElementById("data").textContent);
export const page = data.page;
export const meanings = new Map(page.verdicts);

export const byProblem = new Map(page.tallies.map(({ problem }) => [problem, []]));
data.results.forEach((result, index) => {
  result.index = index;
  byProblem.get(result.problem).push(result);
});

export const failed = (verdict) => verdict !== "AC" && verdict !== "SKIP";
export const anyTestRan = (result) => result.tests.some(([, us]) => us !== null);

const labels = new Map(page.standings.map((row) => [row.contestant, row.label]));
export const labelOf = (result) => labels.get(result.contestant) ?? result.submission;

// With the contestant's name in place of a platform's long name for the folder.
export function shortPath(path, contestant) {
  const own = labels.has(contestant) && path?.startsWith(contestant);
  return own ? labels.get(contestant) + path.slice(contestant.length) : path;
}

export function testsOf(result) {
  const names = data.test_lists[result.test_list];
  const samples = new Set(data.sample_lists[result.test_list]);
  return result.tests.map(([verdict, us, kib, more], index) => ({
    ...more,
    index,
    unanswered: Boolean(result.objective || more?.unjudged),
    name: names[index],
    sample: samples.has(index),
    verdict: page.verdicts[verdict][0],
    ms: us === null ? null : us / 1000,
    kib,
  }));
}
