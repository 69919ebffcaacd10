// One card that stands beside what was pointed at: a term's meaning, or a dot's details.
const GAP = 14; // px

export function hideTip(stage) {
  stage.find(".tip").hidden = true;
}

// `around` is in the window's pixels.
export function placeTip(stage, around) {
  const tip = stage.find(".tip");
  tip.hidden = false;
  const room = stage.root.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = tip;
  const left = Math.max(0, Math.min((around.left + around.right - width) / 2 - room.left, room.width - width));
  const above = around.top - GAP - height;
  const top = above > Math.max(room.top, 0) ? above : around.bottom + GAP;
  tip.style.translate = `${left}px ${top - room.top}px`;
}

export function showTips(stage) {
  const tip = stage.find(".tip");
  let explained;
  stage.root.addEventListener("click", ({ target }) => {
    if (target.closest(".frame")) return;
    const term = target.closest(".term");
    explained = term === explained && !tip.hidden ? null : term;
    if (!explained) return hideTip(stage);
    tip.textContent = term.dataset.meaning;
    placeTip(stage, term.getBoundingClientRect());
  });
  stage.root.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || tip.hidden) return;
    event.preventDefault();
    hideTip(stage);
  });
  stage.on("ask", (request) => request.point || hideTip(stage));
}
