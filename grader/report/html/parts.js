// The pieces that every view of the HTML report is made from. Text from the results reaches the
// page only as text nodes and attribute values; nothing here parses markup.

export const data = JSON.parse(document.getElementById("data").textContent);
export const meanings = new Map(data.verdicts);
export const collator = new Intl.Collator(undefined, { numeric: true });
export const isClass = data.overview.class && !data.feedback;
export const isVerify = data.overview.verification;
data.results.forEach((result, index) => (result.index = index));

// el("a.back", {href: "#"}, "Back"). The attributes are optional; absent children are left out.
export function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  if (classes.length) node.className = classes.join(" ");
  if (children[0]?.constructor === Object) {
    for (const [name, value] of Object.entries(children.shift())) {
      if (name.startsWith("on")) node[name] = value;
      else node.setAttribute(name, value);
    }
  }
  for (const child of children.flat(Infinity)) {
    if (child || child === 0) node.append(child);
  }
  return node;
}

export const sum = (items, value) => items.reduce((total, item) => total + value(item), 0);
export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
export const points = (score) => String(Number(score.toFixed(Math.abs(score) < 1 ? 4 : 2)));
export const outOf = (item) => (item.max_score === null ? "" : ` / ${points(item.max_score)}`);
export const mebibytes = (kib) => `${(kib / 1024).toFixed(kib < 10240 ? 1 : 0)} MiB`;
export const failed = (verdict) => verdict !== "AC" && verdict !== "SKIP";
export const joined = (facts) => facts.filter(Boolean).join(" · ");
export const hasScore = (result) => result.verdict !== "JE" && !result.partial;

const labels = new Map(data.standings.map((row) => [row.contestant, row.label]));
export const labelOf = (result) => labels.get(result.contestant) ?? result.submission;

// With the contestant's name in place of a platform's long name for the folder.
export function shortPath(path, contestant) {
  const own = labels.has(contestant) && path?.startsWith(contestant);
  return own ? labels.get(contestant) + path.slice(contestant.length) : path;
}

export function duration(ms) {
  if (ms >= 1000) return `${Number((ms / 1000).toFixed(2))} s`;
  return `${Number(ms.toFixed(ms < 10 ? 1 : 0))} ms`;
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

// Colour only repeats what a letter or a word already says.
export function tone(verdict) {
  return (
    { AC: "good", SKIP: "idle", JE: "broken", TLE: "slow", MLE: "slow", OLE: "slow" }[verdict] ??
    "bad"
  );
}

export function resultTone(result) {
  if (result.full) return "good";
  if (result.verdict === "JE") return "broken";
  return result.verdict === "AC" || result.score > 0 ? "partial" : "bad";
}

export function badge(verdict) {
  return el(`span.badge.${tone(verdict)}`, { title: meanings.get(verdict) }, verdict);
}

export function letter(verdict) {
  return { AC: "✓", SKIP: "–" }[verdict] ?? verdict[0];
}

export function legend(verdicts) {
  const entries = data.verdicts.filter(([id]) => verdicts.has(id));
  return el(
    "p.legend",
    entries.map(([id, meaning]) => el("span", el(`span.tick.${tone(id)}`, letter(id)), meaning)),
  );
}

export function bar(share, style = "") {
  const fill = el("span");
  fill.style.width = `${Math.min(Math.max(share || 0, 0), 1) * 100}%`;
  return el(`span.bar${style}`, { "aria-hidden": "true" }, fill);
}

// An amount, drawn on a track whose right end is the limit.
export function meter(amount, limit, format, exceeded) {
  if (amount === null) return "";
  const share = amount / limit;
  const style = exceeded || share >= 1 ? ".over" : share >= 0.5 ? ".near" : "";
  return el(
    "span.meter",
    el("span", format(amount)),
    limit > 0 && bar(exceeded ? 1 : share, style),
  );
}

export function tile(label, value, aside, drawing) {
  return el("div.tile", el("span.label", label), el("strong", value, el("small", aside)), drawing);
}

export function section(title, aside, ...content) {
  return el("section", el("div.heading", el("h2", title), aside), content);
}
