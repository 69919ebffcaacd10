// The text under the stage: a scenario's instructions, and the answers given to its questions.
export function showScenarios(stage) {
  const note = document.querySelector(".scenario");
  const [text, wayBack] = note.firstElementChild.children;
  const unframed = () => stage.state.address.replace(/(^|&)(present|embed)=1/g, "").replace(/^&/, "");
  const show = (query) => {
    const link = [...document.querySelectorAll(".scenarios a")].find((it) => query && it.search === `?${query}`);
    note.hidden = !link;
    if (!link) return;
    text.replaceChildren(link.closest("li").querySelector("template").content.cloneNode(true));
    wayBack.href = link.search;
  };
  // They stay while the visitor follows them, until other settings are opened.
  stage.on("ask", (request) => "open" in request && show(request.open));
  stage.on("state", () => {
    if (stage.isIdle) wayBack.hidden = wayBack.search === `?${unframed()}`;
  });
  note.querySelector("button").addEventListener("click", () => show(""));
  show(unframed());
}

export function rememberAnswers() {
  for (const question of document.querySelectorAll(".question")) {
    const key = `catlab answers: ${question.querySelector("h3").textContent}`;
    const answers = [...question.querySelectorAll("details")];
    try {
      for (const place of JSON.parse(sessionStorage.getItem(key) ?? "[]")) answers[place]?.setAttribute("open", "");
    } catch {
      return; // another site's frame may have no storage
    }
    const remember = () =>
      sessionStorage.setItem(key, JSON.stringify([...answers.keys()].filter((at) => answers[at].open)));
    question.addEventListener("toggle", remember, true);
  }
}
