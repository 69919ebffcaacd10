// Arrow keys and a presenter's clicker press the buttons that name them.
const OWNS_ARROWS = "input:not([type=checkbox]), select, .table, pre";

const buttonFor = (stage, key) =>
  stage
    .findAll("[aria-keyshortcuts]:not([hidden])")
    .find((button) => button.getAttribute("aria-keyshortcuts").split(" ").includes(key));

export const isPlainKey = (event) =>
  !(event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || event.target.closest("dialog")) &&
  !event.target.matches("input[type=text], textarea") &&
  !(event.key.startsWith("Arrow") && event.target.matches(OWNS_ARROWS));

export const canPress = (stage, key) => (buttonFor(stage, key)?.ariaDisabled ?? "") !== "true" && buttonFor(stage, key);

export function pressByKey(stage, event) {
  const button = isPlainKey(event) && buttonFor(stage, event.key);
  if (!button) return;
  event.preventDefault();
  button.click();
}

export function relayKeys(stage) {
  let byPointer = false;
  stage.root.addEventListener("keydown", (event) => {
    byPointer = false;
    pressByKey(stage, event);
  });
  stage.root.addEventListener("pointerdown", () => {
    byPointer = true;
  });

  // Someone who pointed at a control did not ask it to keep the arrow keys, if they can step instead.
  const release = () => {
    const used = stage.root.getRootNode().activeElement;
    const keepsArrows = used?.matches("input:not([type=text]), select, .handle, .frame");
    if (byPointer && keepsArrows && stage.find("[aria-keyshortcuts*=Arrow]:not([hidden])")) {
      stage.root.focus({ preventScroll: true });
    }
  };
  stage.root.addEventListener("change", release);
  stage.root.addEventListener("click", ({ target }) => target.closest("select, label[for]") || release());
  stage.on("answer", () => setTimeout(() => stage.find("select:focus, [type=radio]:focus") && release()));
}
