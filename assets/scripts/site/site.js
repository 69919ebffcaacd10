// The site around the stage: the masthead's tools, the address and the lesson's text.
import { copyText } from "../controls.js";
import { isPlainKey, pressByKey } from "../keys.js";
import { Stage } from "../stage.js";
import { keepAddress } from "./address.js";
import { bringFiles } from "./following.js";
import { rememberAnswers, showScenarios } from "./lesson.js";
import { followPlan } from "./plan.js";

function relayPresenterMode(stage) {
  const toggle = document.querySelector("[name=present]");
  toggle.addEventListener("input", () => {
    stage.ask({ set: "present", value: toggle.checked });
    scrollTo({ top: 0 });
  });
  stage.on("state", () => {
    const { values } = stage.state;
    for (const mode of ["present", "embed"]) document.documentElement.classList.toggle(mode, values[mode]);
    if (stage.isIdle) toggle.checked = values.present;
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && isPlainKey(event) && toggle.checked) stage.ask({ set: "present", value: false });
  });
}

function offerSharing(stage) {
  const dialog = document.querySelector("#share");
  const [code, link, note] = ["img", "input", ".aside"].map((part) => dialog.querySelector(part));
  document.querySelector(".header-tools .share").addEventListener("click", async () => {
    const reply = await stage.ask({ share: stage.pageUrl });
    if (!reply) return;
    [code.src, link.value, note.textContent] = [reply.code, reply.link, reply.note];
    dialog.showModal();
  });
  dialog.querySelector(".copy button").addEventListener("click", ({ target }) => copyText(target, link));
}

export function mountSite() {
  const stage = new Stage(document.querySelector(".stage"), JSON.parse(document.querySelector("#opening").textContent));
  stage.pageUrl = location.origin + location.pathname;
  const parts = [keepAddress, relayPresenterMode, offerSharing, showScenarios, rememberAnswers, followPlan, bringFiles];
  for (const part of parts) part(stage);
  // The keys work from anywhere, until the plots have scrolled away and paging belongs to the text.
  document.addEventListener("keydown", (event) => {
    if (stage.root.getBoundingClientRect().bottom > innerHeight / 2) pressByKey(stage, event);
  });
  document.addEventListener("DOMContentLoaded", () => stage.emit("state")); // Bokeh has loaded by then
  stage.emit("state");
  return stage;
}
