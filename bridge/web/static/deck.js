// The grid of cards on Count.

export function fillFromDeck(deck) {
  const suits = [...deck.children].map(
    (suit) => [...suit.querySelectorAll(":checked")].map((card) => card.value).join("") + "x".repeat(suit.dataset.small),
  );
  document.getElementById(deck.dataset.fills).value = suits.join("") ? suits.join(".") : "";
}

export function keepOneTabStop(deck) {
  const stop = deck.querySelector("input:focus:enabled") ?? deck.querySelector("input:enabled");
  for (const card of deck.querySelectorAll("input")) card.tabIndex = card === stop ? 0 : -1;
}

export function moveWithinDeck(event) {
  const deck = event.target.closest(".deck");
  const cards = [...deck.querySelectorAll("input")];
  const row = cards.length / deck.children.length;
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -row, ArrowDown: row }[event.key];
  if (!step) return;
  event.preventDefault();
  let place = cards.indexOf(event.target) + step;
  while (cards[place]?.disabled) place += step;
  cards[place]?.focus();
}
