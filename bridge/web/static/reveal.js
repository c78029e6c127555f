// After an action, its error or its result is brought into view, and the keyboard is left somewhere useful.

const LOWEST = 0.6; // of the window: a result that starts below this shows too little to be noticed

// An error with a quiet part is only a remark, such as how many cards have been picked so far.
const errors = () => [...document.querySelectorAll(".error[id$='-error']:not(:has(.quiet))")].filter((each) => each.textContent.trim());

export function unfold(element) {
  for (let panel = element; (panel = panel.parentElement.closest("details")); ) panel.open = true;
}

export const unfoldErrors = () => errors().forEach(unfold);

function isInView(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

// Says whether there was one.
export function showError() {
  const [error] = errors();
  if (!error) return false;
  unfoldErrors();
  document.querySelector(`[aria-describedby~="${error.id}"]`)?.focus();
  error.scrollIntoView({ block: "nearest" });
  return true;
}

export function showResults() {
  const results = document.getElementById("results");
  if (!results?.querySelector(":scope > :not(.empty)")) return;
  const { top } = results.getBoundingClientRect();
  if (top < 0 || top > innerHeight * LOWEST) results.scrollIntoView();
  const focused = document.activeElement;
  if (focused.matches("[autofocus]")) focused.scrollIntoView({ block: "nearest" });
  else if (focused === document.body || !isInView(focused)) Object.assign(results, { tabIndex: -1 }).focus({ preventScroll: true });
}

// A selector for the control that has the keyboard, which will also find it in a fresh copy of the screen.
export function focusedControl() {
  const { id, name, value } = document.activeElement ?? {};
  if (id) return `#${CSS.escape(id)}`;
  return name ? `[name="${CSS.escape(name)}"][value="${CSS.escape(value)}"]` : null;
}

export function refocus(control, isNewScreen) {
  const wanted = isNewScreen && document.querySelector("[autofocus]");
  if (wanted) wanted.focus();
  else if (control && document.activeElement === document.body) document.querySelector(control)?.focus({ preventScroll: true });
}

// By its second click, a double click would be on the next screen, and would answer that too.
export function ignoreSecondClicks() {
  let hasSent = false;
  document.addEventListener("submit", () => (hasSent = true), true);
  for (const type of ["mousedown", "click"]) document.addEventListener(type, guard, true);

  function guard(event) {
    if (event.detail === 1) hasSent = false;
    if (event.detail < 2 || !hasSent) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }
}
