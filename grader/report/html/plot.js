// Raw scores by test, for a problem with an objective.

import { data, labelOf, meanings, testsOf } from "./data.js";
import { bar, el, resultLink } from "./parts.js";
import { table } from "./tables.js";
import { baseName, points } from "./words.js";

const MOST_SERIES = 6;
const MOST_TEST_NAMES = 5;
// A shape as well as a colour tells each submission from the others.
const MARKS = ["●", "■", "▲", "◆", "▼", "✚"];

const axisNumber = new Intl.NumberFormat("en", { maximumSignificantDigits: 6 });
const percent = (share) => `${points(100 * share)}%`;
const relativeScore = (result) => points(result.relative_score ?? 0);

function placed(node, styles) {
  Object.assign(node.style, styles);
  return node;
}

// Each series is {result, values}, with a value for each name: {number, text, index}, where a
// failed test has no number, and is drawn under the axis.
function plot(title, names, series, format) {
  const numbers = series.flatMap(({ values }) => values.flatMap((value) => value?.number ?? []));
  if (!numbers.length) return null;
  const least = numbers.reduce((a, b) => Math.min(a, b));
  const most = numbers.reduce((a, b) => Math.max(a, b));
  const across = (at) => `${(100 * (at + 0.5)) / names.length}%`;
  const up = (number) => `${most > least ? (100 * (number - least)) / (most - least) : 50}%`;
  function point({ result }, order, value, at) {
    const hasNumber = value.number !== null;
    const words = `${labelOf(result)}, ${names[at]}: ${value.text}`;
    const link = series.length > 1 && { href: `#${result.index}/${value.index}`, tabindex: -1 };
    const attributes = { title: words, "aria-label": words, ...link };
    const node = el(`a.point.series-${order}`, attributes, hasNumber ? MARKS[order] : "×");
    return placed(node, { left: across(at), bottom: hasNumber ? up(value.number) : "-14px" });
  }
  const levels = most > least ? [most, (most + least) / 2, least] : [most];
  const step = Math.ceil(names.length / MOST_TEST_NAMES);
  const testName = (name, at) =>
    at % step === 0 &&
    placed(el("span.test-label", { title: name }, baseName(name)), { left: across(at) });
  return el(
    "figure.card.plot",
    el("figcaption", title),
    el(
      `div.levels${levels.length > 1 ? "" : ".flat"}`,
      levels.map((level) => el("span", format(level))),
    ),
    el(
      "div.area",
      series.map((one, order) =>
        one.values.map((value, at) => value && point(one, order, value, at)),
      ),
      names.map(testName),
    ),
  );
}

// The best few of a problem's results. With several, `rated` has their shares of each test's best.
export function plots(results, rated) {
  const shown = [...results]
    .sort((a, b) => b.relative_score - a.relative_score)
    .slice(0, MOST_SERIES);
  const names = [...new Set(shown.flatMap((result) => data.test_lists[result.test_list]))];
  function seriesOf(valueOf) {
    return shown.map((result) => {
      const tests = new Map(testsOf(result).map((test) => [test.name, test]));
      const values = names.map((name) => {
        const test = tests.get(name);
        if (!test || test.verdict === "SKIP") return null;
        const failure = { number: null, text: meanings.get(test.verdict) };
        return { index: test.index, ...(test.raw_score ? valueOf(result, test) : failure) };
      });
      return { result, values };
    });
  }
  const shares = new Map(rated?.map((test) => [test.name, new Map(test.shares)]));
  const raw = (_, test) => ({ number: Number(test.raw_score), text: test.raw_score });
  function share(result, test) {
    const number = shares.get(test.name).get(result.index);
    return { number, text: percent(number) };
  }
  const better = shown[0].objective === "min" ? "lower" : "higher";
  const key = (result, order) =>
    el("span", el(`b.series-${order}`, MARKS[order]), ` ${labelOf(result)}`);
  return [
    plot(`Raw score by test; ${better} is better`, names, seriesOf(raw), axisNumber.format),
    shown.length > 1 && plot("Share of the best on each test", names, seriesOf(share), percent),
    el(
      "p.legend",
      shown.length > 1 && shown.map(key),
      el("span", "× failed"),
      results.length > shown.length && el("span", `the best ${shown.length} of ${results.length}`),
    ),
  ];
}

function totalsTable(problem, results) {
  const columns = [
    { title: "Submission", style: ".wide", draw: (result) => resultLink(result, labelOf(result)) },
    { title: "Sum of raw scores", draw: (result) => el("span.raw", result.raw_total) },
    {
      title: "Relative score",
      draw: (result) =>
        el("span.meter", el("b", relativeScore(result)), bar(result.relative_score / 100, ".gain")),
    },
  ];
  const ranked = [...results].sort((a, b) => b.relative_score - a.relative_score);
  return table("totals", columns, ranked, { id: problem, step: 10 });
}

export function comparison(tally, results) {
  const rated = results.filter((result) => result.objective && result.verdict !== "JE");
  return (
    rated.length > 0 && [
      el("h3", "Scores by test"),
      totalsTable(tally.problem, rated),
      plots(rated, tally.rated),
    ]
  );
}
