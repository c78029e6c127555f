// A question's buttons bring a new screen, so the second half of a double click would fall on something unseen.

const DOUBLE_MS = 500;
const DOUBLE_PIXELS = 24;
let pressed; // the last click by a pointer on a question's button

function isSecondHalf({ detail, timeStamp, clientX, clientY }) {
  if (!pressed || !detail) return false; // a key's click has no detail
  const isNear = Math.hypot(clientX - pressed.clientX, clientY - pressed.clientY) < DOUBLE_PIXELS;
  return isNear && (detail > 1 || timeStamp - pressed.timeStamp < DOUBLE_MS); // not every phone counts its taps
}

document.addEventListener("mousedown", (event) => isSecondHalf(event) && event.preventDefault()); // the focus stays
document.addEventListener("click", (event) => {
  if (isSecondHalf(event)) event.preventDefault();
  else pressed = event.detail && event.target.closest(".question button") ? event : undefined;
});

// A browser centres what it focuses, which on a phone leaves the auction and the calls out of sight.
document.addEventListener("focusin", ({ target }) => {
  if (!target.matches(".question h2")) return;
  const { top, bottom } = target.closest(".question").getBoundingClientRect();
  if (top < 0 || bottom > innerHeight) target.scrollIntoView();
});
