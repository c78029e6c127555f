// A browser centres what it focuses, which on a phone leaves the auction and the calls out of sight.
document.addEventListener("focusin", ({ target }) => {
  if (!target.matches(".question h2")) return;
  const { top, bottom } = target.closest(".question").getBoundingClientRect();
  if (top < 0 || bottom > innerHeight) target.scrollIntoView();
});

// The kind of hand and a typed condition are one setting, so each gives way to the other before the form is sent.
document.addEventListener(
  "input",
  ({ target }) => {
    const { kind, condition } = document.getElementById("settings").elements;
    if (target === condition) kind.value = condition.value.trim() ? "own" : "mix";
    if (target === kind && kind.value !== "own") condition.value = "";
  },
  true,
);
