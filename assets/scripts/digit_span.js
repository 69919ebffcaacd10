// The digit-span card: shows a string a digit at a time, then hands on what is typed.
import { focusedIn } from "./regions.js";

const DIGIT_VISIBLE = 0.8; // of each digit's time, so that there is a blank between two

const waitFor = (seconds) => new Promise((resolve) => setTimeout(resolve, seconds * 1000));

async function presentDigits(display) {
  const { digits, seconds } = display.dataset;
  delete display.dataset.digits;
  display.focus();
  await waitFor(seconds); // for the eye, and for a screen reader to notice the live region
  for (const digit of digits) {
    display.textContent = digit;
    await waitFor(seconds * DIGIT_VISIBLE);
    display.textContent = "";
    await waitFor(seconds * (1 - DIGIT_VISIBLE));
  }
  const form = display.nextElementSibling;
  form.hidden = false;
  form.querySelector("input").focus();
  display.remove();
}

export function giveDigitSpan(stage) {
  let inUse;
  stage.on("state", () => {
    const card = stage.find(".digit-span[data-awaits]");
    if (card === inUse) return;
    // A redraw for some other reason must neither cut the string short nor wipe what is being typed.
    if (card && card.dataset.awaits === inUse?.dataset.awaits) {
      const hadFocus = card.contains(focusedIn(card)) || focusedIn(card) === stage.root;
      card.replaceWith(inUse);
      if (hadFocus) inUse.querySelector(".digit, input").focus();
      return;
    }
    inUse = card;
    const display = card?.querySelector("[data-digits]");
    if (display) presentDigits(display);
  });

  stage.root.addEventListener("submit", async (event) => {
    const form = event.target.closest(".digit-span form");
    if (!form) return;
    event.preventDefault();
    await stage.ask({ press: "give_digits", value: form.querySelector("input").value });
    stage.find(".digit-span button")?.focus();
  });
}
