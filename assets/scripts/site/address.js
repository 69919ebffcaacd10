// The address follows the settings, and a link to other settings opens without a new page.
export function writeAddress(stage) {
  const { address, values } = stage.state;
  history.replaceState(
    history.state,
    "",
    (address ? `?${address}` : location.pathname) + (values.present ? location.hash : ""),
  );
}

export function keepAddress(stage) {
  let timer;
  stage.on("state", () => {
    clearTimeout(timer);
    timer = setTimeout(writeAddress, 100, stage); // Safari refuses many changes a second
  });

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href^='?']");
    if (!(link || event.target.closest(".reset")) || event.ctrlKey || event.metaKey) return;
    writeAddress(stage);
    history.pushState(null, "", location.href); // so that the browser's Back undoes it
    if (!link) return;
    event.preventDefault();
    stage.ask({ open: link.search.slice(1) }, false);
    scrollTo({ top: 0 });
    stage.root.focus({ preventScroll: true });
  });

  let query = location.search;
  stage.on("state", () => {
    query = stage.state.address && `?${stage.state.address}`;
  });
  // A jump to the text is history too, but changes no setting.
  addEventListener("popstate", () => location.search !== query && stage.ask({ open: location.search.slice(1) }, false));
}
