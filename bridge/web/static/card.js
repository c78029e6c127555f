// The convention card that was last seen under System is remembered. An address that names nothing at all takes it.

const FIELDS = ["system", "their_system"];
const remembered = () => new URLSearchParams(localStorage.getItem("card") ?? "");

function withCard(address) {
  const url = new URL(address, location);
  for (const name of FIELDS) url.searchParams.delete(name);
  for (const [name, value] of remembered()) url.searchParams.set(name, value);
  return url.pathname + url.search;
}

export const isCardField = (name) => FIELDS.includes(name);

// Says whether the page is leaving for the same view with the card.
export function takeCard() {
  const isFresh = !location.search && performance.getEntriesByType("navigation")[0]?.type === "navigate";
  const takes = isFresh && remembered().size && document.querySelector("#card, [name=system]");
  if (takes) location.replace(withCard(location.pathname));
  return takes;
}

export function shareCard() {
  const card = document.getElementById("card");
  if (card && !card.querySelector("#system-error:not(:empty), #their_system-error:not(:empty)")) {
    const named = new URLSearchParams([...new URLSearchParams(location.search)].filter(([name]) => isCardField(name)));
    if (named.get("system") === "standard") named.delete("system"); // which every view has anyway
    localStorage.setItem("card", named);
  }
  for (const link of document.querySelectorAll("a[data-takes-card]")) link.href = withCard(link.href);
}
