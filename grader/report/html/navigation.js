// Putting the page together, and moving between the overview and one submission. The address holds
// the place, as #RESULT or #RESULT/TEST, so that links and the back button work.

import { data } from "./data.js";
import { scrollToMarks } from "./listings.js";
import { overviewContent, shownInline } from "./page.js";
import { el } from "./parts.js";
import { submissionView } from "./submission.js";
import { focusOn, paper, reloaded, view, viewKey } from "./tables.js";

const overview = el("main", overviewContent());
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

// The reader comes back to the link that led away, at the same height in the window. What is above
// it may have another height by then, as grids are laid out late.
overview.addEventListener("click", ({ target }) => {
  const link = target.closest("a");
  if (!link?.getAttribute("href")?.startsWith("#")) return;
  view.opener = {
    hash: link.hash,
    index: linksTo(link.hash).indexOf(link),
    top: link.getBoundingClientRect().top,
    left: link.closest(".scroll")?.scrollLeft,
  };
});

function showOverview() {
  document.body.classList.add("laid-out");
  scrollTo(0, view.scroll);
  const { hash, index, top, left } = view.opener ?? {};
  const link = hash && linksTo(hash)[index];
  if (!link) return;
  link.focus({ preventScroll: true });
  link.closest(".scroll")?.scrollTo(left, 0);
  const shift = link.getBoundingClientRect().top - top;
  if (Math.abs(shift) >= 1) scrollBy(0, shift);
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
  scrollToMarks(detail);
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
  for (const folded of document.querySelectorAll(
    now ? "details:not([open])" : "details.unfolded",
  )) {
    folded.open = now;
    folded.fill?.();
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
document.body.classList.toggle("laid-out", reloaded);
scrollToMarks(overview);
if (location.hash) route();
if (reloaded) scrollTo(0, view.lastScroll);
