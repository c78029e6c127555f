// A form marked data-follows is sent as it changes, and the parts marked data-live are taken from the reply.

const byId = (id) => document.getElementById(id);
const form = document.querySelector("form[data-follows]");
let latest = new AbortController();

async function follow(button = null, pause = 0) {
  latest.abort(); // so that a slow reply can never overwrite a newer one
  const { signal } = (latest = new AbortController());
  await new Promise((resume) => setTimeout(resume, pause));
  if (signal.aborted) return;
  byId("results").ariaBusy = "true";
  let trouble = "";
  try {
    const reply = await send(new FormData(form, button), signal);
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    if (signal.aborted) return;
    if (reply.ok) show(page, reply.url, button);
    else trouble = (page.getElementById("problem") ?? page.body).textContent;
  } catch {
    if (signal.aborted) return;
    trouble = "No reply came. Check that “bridgehand serve” is still running, and choose any file again.";
  }
  byId("trouble").textContent = trouble;
  byId("results").ariaBusy = null;
}

function send(data, signal) {
  if (form.matches("[method=post]")) return fetch(form.action, { method: "post", body: data, signal });
  const query = new URLSearchParams([...data].filter(([, value]) => value));
  return fetch(query.size ? `${form.action}?${query}` : form.action, { signal });
}

function show(page, address, button) {
  const opened = [...document.querySelectorAll("details[id][open]")].map((each) => each.id);
  for (const part of document.querySelectorAll("[data-live]")) {
    part.replaceChildren(...page.getElementById(part.id).childNodes);
  }
  for (const id of opened) byId(id)?.setAttribute("open", "");
  for (const field of form.querySelectorAll("input[id], textarea[id]")) {
    const { checked, disabled, ariaInvalid, value } = page.getElementById(field.id);
    Object.assign(field, { checked, disabled, ariaInvalid });
    if (button?.value === field.id) field.value = value; // only its own button may replace what was typed
  }
  document.querySelectorAll(".deck").forEach(keepOneTabStop);
  history.replaceState(null, "", address);
}

function changed({ target }) {
  const deck = target.closest(".deck");
  if (deck) {
    const rows = [...deck.children].map((row) => [...row.querySelectorAll(":checked")].map((card) => card.value));
    byId(deck.dataset.fills).value = rows.flat().length ? rows.map((row) => row.join("")).join(".") : "";
  }
  if (target.files?.[0]?.size > target.dataset.limit) {
    latest.abort();
    Object.assign(target, { value: "", ariaInvalid: "true" });
    byId(`${target.id}-error`).textContent = target.dataset.refusal;
    Object.assign(byId("results"), { textContent: "", ariaBusy: null });
    return;
  }
  if (target.dataset.clears) byId(target.dataset.clears).value = "";
  follow(null, target.matches("textarea") ? 150 : 0);
}

function keepOneTabStop(deck) {
  const stop = deck.querySelector("input:focus:enabled") ?? deck.querySelector("input:enabled");
  for (const card of deck.querySelectorAll("input")) card.tabIndex = card === stop ? 0 : -1;
}

function moveWithinDeck(event) {
  const cards = [...event.currentTarget.querySelectorAll("input")];
  const row = cards.length / event.currentTarget.children.length;
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -row, ArrowDown: row }[event.key];
  if (!step) return;
  event.preventDefault();
  let place = cards.indexOf(event.target) + step;
  while (cards[place]?.disabled) place += step;
  cards[place]?.focus();
}

for (const deck of document.querySelectorAll(".deck")) {
  keepOneTabStop(deck);
  deck.addEventListener("focusin", () => keepOneTabStop(deck));
  deck.addEventListener("keydown", moveWithinDeck);
}

form?.addEventListener("input", changed);
form?.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || !event.target.matches("[data-enter], [type=checkbox]")) return;
  event.preventDefault(); // left alone, Enter would press the form's first button
  if (event.target.type === "checkbox") event.target.click();
});
form?.addEventListener("submit", (event) => {
  if (event.submitter?.matches("[data-download]")) return;
  event.preventDefault();
  follow(event.submitter);
});

if (byId("file")) {
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    const { files } = event.dataTransfer;
    const target = byId(files.length ? "file" : "text");
    Object.assign(target, files.length ? { files } : { value: event.dataTransfer.getData("text/plain") });
    changed({ target });
  });
}

document.addEventListener("click", ({ target }) => target.matches("[data-print]") && print());
