// The arrow keys move through a replay, and a screen reader is told of each step.

const MOVES = { ArrowLeft: "back", ArrowRight: "forward", PageUp: "earlier", PageDown: "later" };
const spoken = Object.assign(document.createElement("p"), { className: "unseen", role: "status" });
document.body.append(spoken);

document.addEventListener("keydown", (event) => {
  if (!(event.key in MOVES) || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  document.getElementById(MOVES[event.key])?.click();
});
new MutationObserver(() => (spoken.textContent = document.getElementById("said")?.textContent)).observe(document.querySelector("main"), { childList: true });
