// A failed test: why it failed, and its data.

import { copyButton } from "./copy.js";
import { data, failed, meanings, page } from "./data.js";
import { excerpt, widened } from "./listings.js";
import { badge, el, splitMessage } from "./parts.js";
import { count } from "./words.js";

export function reasonCell(test) {
  const [reason, more] = splitMessage(test.message);
  return more ? el("details", el("summary", reason), more) : reason;
}

// `holder` is for copyButton().
export function failureCard(test, holder) {
  const { input, expected, found, errors, dialogue, command } = test.evidence ?? {};
  const [reason, more] = splitMessage(test.message);
  const whole = test.sample ? holder : null;
  const figures = [
    excerpt("Input", widened(input, whole?.input), copyButton(holder)),
    !dialogue && !test.unanswered && excerpt("Expected", widened(expected, whole?.answer)),
    excerpt(test.unjudged ? "Output" : "Found", found),
  ];
  const streams = [
    dialogue?.text && excerpt("Dialogue: < to the program, > from it", dialogue),
    errors?.text && excerpt("Standard error", errors),
  ];
  return el(
    "div.card.failure",
    test.index === undefined ? {} : { "data-test": test.index },
    el("h4", badge(test.verdict), el("span.name", test.name)),
    command && el("pre.code.more-lines.command", `$ ${command}`),
    el(
      "p.reason",
      reason || (test.unjudged ? "there is no answer to compare with" : meanings.get(test.verdict)),
    ),
    more && !errors?.text?.includes(more.textContent) && more,
    figures.some(Boolean) && el("div.evidence", figures),
    streams.some(Boolean) && el("div.evidence.unnumbered", streams),
  );
}

// The test's whole data, if the results hold it; an excerpt may be all of an input.
export function dataOf(result, test) {
  const kept = data.test_data?.find(
    (one) => one.problem === result.problem && one.test === test.name,
  );
  const input = test.evidence?.input;
  const exact = input && !input.cut_before && !input.cut_after && !input.text.includes("\\x");
  return kept ?? (exact ? { input: input.text } : null);
}

// The first failure, samples and those with excerpts get a card; the table has every reason.
// The source comes straight after the first.
export function failures(result, tests, source) {
  const failing = tests.filter((test) => failed(test.verdict));
  const shown = failing.filter((test, index) => !index || test.evidence || test.sample);
  if (!shown.length) return source;
  const rest = failing.length - shown.length;
  const [first, ...others] = shown.map((test) => failureCard(test, dataOf(result, test)));
  const withheld = page.feedback && failing.some((test) => !test.sample);
  return [
    el("h3", "First failure"),
    first,
    withheld &&
      el("p.aside", "The details of secret tests are withheld: input, answer and your output."),
    source,
    others.length > 0 && [el("h3", "More failures"), others],
    rest > 0 && el("p.aside", `The table below gives ${count(rest, "more failing test")}.`),
  ];
}

// What was printed in tests that did not fail, where that was asked for or there is no answer.
export function otherOutput(result, tests) {
  const shown = tests.filter((test) => test.evidence && !failed(test.verdict));
  return (
    shown.length > 0 && [
      el("h3", "Output"),
      shown.map((test) => failureCard(test, dataOf(result, test))),
    ]
  );
}
