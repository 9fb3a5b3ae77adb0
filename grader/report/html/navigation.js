// Putting the page together, and moving between the overview and one submission. The address holds
// the place, as #RESULT or #RESULT/TEST, so that links and the back button work.

import { data } from "./data.js";
import { conclusion, facts, overviewContent, shownInline } from "./page.js";
import { el } from "./parts.js";
import { submissionView } from "./submission.js";
import { focusOn, paper, reloaded, view, viewKey } from "./tables.js";
import { joined } from "./words.js";

const overview = el(
  "main",
  el("header", el("h1", document.title), conclusion(), el("p.aside", joined(facts()))),
  overviewContent(),
);
const detail = el("main", { hidden: "" });
const isolation = data.grader.isolation.join(", ") || "none";
document.body.append(
  overview,
  detail,
  el("footer", `grader ${data.grader.version} · isolation: ${isolation}`),
);

function revealTest(index) {
  const find = () => detail.querySelector(`[data-test="${index}"]`);
  const button = detail.querySelector("button.more");
  while (button && !button.hidden && !find()) button.click();
  const target = find()?.closest("tr, .failure");
  if (!target) return;
  target.closest("details")?.setAttribute("open", "");
  target.classList.add("chosen");
  target.scrollIntoView({ block: "center" });
  focusOn(target, { preventScroll: true });
}

const linksTo = (hash) => [...overview.querySelectorAll("a")].filter((link) => link.hash === hash);

// The keyboard goes back to the link that it left by.
overview.addEventListener("click", ({ target }) => {
  const link = target.closest("a");
  if (link) view.opener = [link.hash, linksTo(link.hash).indexOf(link)];
});

function showOverview() {
  scrollTo(0, view.scroll);
  const [hash, index] = view.opener ?? [];
  if (hash) linksTo(hash)[index]?.focus({ preventScroll: true });
}

function route() {
  const [, resultIndex, testIndex] = /^#(\d+)(?:\/(\d+))?$/.exec(location.hash) ?? [];
  const result = shownInline ? null : data.results[resultIndex];
  overview.hidden = Boolean(result);
  detail.hidden = !result;
  detail.replaceChildren();
  if (!result) return showOverview();
  const back = el("a.back", { href: "#overview" }, `← ${document.title}`);
  detail.append(back, submissionView(result));
  scrollTo(0, 0);
  back.focus({ preventScroll: true });
  if (testIndex) revealTest(testIndex);
}

function noteScroll() {
  if (!overview.hidden) view.scroll = scrollY;
}

// Paper has no buttons: it gets every row, unfolded and unfiltered.
function setPrinting(now) {
  if (paper.printing === now) return;
  paper.printing = now;
  if (view.search) document.querySelector(".search-status")?.redraw();
  const parts = document.querySelectorAll(":not(.screen-only) > .more, .continued");
  for (const part of parts) part.redraw();
  for (const folded of document.querySelectorAll(now ? "details:not([open])" : "details.unfolded")) {
    folded.open = now;
    folded.classList.toggle("unfolded", now);
  }
}

history.scrollRestoration = "manual";
addEventListener("hashchange", () => {
  noteScroll();
  route();
});
addEventListener("beforeprint", () => setPrinting(true));
addEventListener("afterprint", () => setPrinting(false));
addEventListener("pagehide", () => {
  noteScroll();
  try {
    sessionStorage.setItem(viewKey, JSON.stringify({ ...view, lastScroll: scrollY }));
  } catch {
    // There is no storage, as in tables.js.
  }
});
// The old place is found again only if all above it has its true height.
document.body.classList.toggle("reloaded", reloaded);
if (location.hash) route();
if (reloaded) scrollTo(0, view.lastScroll);
