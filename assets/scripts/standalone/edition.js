// A page that a cache kept from before a rebuild fetches itself anew.
const { edition, latest } = document.currentScript.dataset;
const TRIED = "catlab edition";

async function renew() {
  const reply = await fetch(latest, { cache: "no-cache" });
  const newest = await reply.text();
  // Only once, since the host's own cache may lag.
  if (!reply.ok || newest === edition || history.state?.[TRIED] === newest) return;
  history.replaceState({ ...history.state, [TRIED]: newest }, "");
  location.reload();
}

const tryToRenew = () => renew().catch(() => {}); // offline, the old edition is the best there is
tryToRenew();
addEventListener("click", ({ target }) => target.matches("#failed button") && tryToRenew());
