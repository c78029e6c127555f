// A browser centres what it focuses, which on a phone leaves the auction and the calls out of sight.
document.addEventListener("focusin", ({ target }) => {
  if (!target.matches(".question h2")) return;
  const { top, bottom } = target.closest(".question").getBoundingClientRect();
  if (top < 0 || bottom > innerHeight) target.scrollIntoView();
});
