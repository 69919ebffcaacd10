// The parts of a state that are ready-made HTML, and the progress of a job.
const FOCUSABLE = "button, select, input, [tabindex]";
const filledWith = new WeakMap();

export const focusedIn = (element) => element.getRootNode().activeElement;

// Whoever was working in the region keeps their place in it.
export function fill(region, html) {
  if (filledWith.get(region) === html) return;
  filledWith.set(region, html);
  const place = [...region.querySelectorAll(FOCUSABLE)].indexOf(focusedIn(region));
  const scrolled = [...region.querySelectorAll(".table")].map((table) => [table.scrollLeft, table.scrollTop]);
  region.innerHTML = html;
  for (const [at, offset] of scrolled.entries()) if (offset.some(Boolean)) region.children[at]?.scrollTo(...offset);
  if (place < 0) return;
  (region.querySelectorAll(FOCUSABLE)[place] ?? region.closest(".stage")).focus({ preventScroll: true });
}

export function fillRegions(stage) {
  stage.on("ask", () => {
    stage.root.ariaBusy = true;
  });
  stage.on("state", () => {
    const { html, job, layout } = stage.state;
    for (const region of stage.findAll("[data-region]")) fill(region, html[region.dataset.region] ?? "");
    stage.find(".results").className = `results ${layout}${job?.hides ? " stale" : ""}`;
    stage.find(".job").hidden = !job;
    stage.find(".job").classList.toggle("beside-results", !job?.hides);
    if (job) [stage.find(".job span").textContent, stage.find(".job progress").value] = [job.label, job.share];
    stage.root.ariaBusy = !stage.isConnected || !stage.isIdle || Boolean(job);
  });
}
