// The digit-span card: shows a string a digit at a time, then hands on what is typed.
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
  stage.on("state", () => {
    const display = stage.find(".digit-span [data-digits]");
    if (display) presentDigits(display);
  });
  stage.root.addEventListener("submit", async (event) => {
    const form = event.target.closest(".digit-span form");
    if (!form) return;
    event.preventDefault();
    await stage.ask({ press: form.dataset.gives, value: form.querySelector("input").value });
    stage.find(".digit-span button")?.focus();
  });
}
