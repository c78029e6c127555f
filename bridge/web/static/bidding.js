// The bidding box. Its keys only write into the auction's field; the server says what is legal, and what is shown.

const byId = (id) => document.getElementById(id);
const FIELDS = ["auction", "dealer", "vul", "system", "their_system", "trump"];
const PAUSE = { typing: 200, ranges: 500 }; // milliseconds
let latest = new AbortController();

const keys = () => [...byId("box-keys").children];
const wait = (pause) => new Promise((resume) => setTimeout(resume, pause));

function restart() {
  latest.abort();
  return (latest = new AbortController()).signal;
}

async function fetchPart(part, signal) {
  const query = new URLSearchParams([["part", part], ["view", location.pathname.slice(1)], ...FIELDS.map((name) => [name, byId(name).value])]);
  const reply = await fetch(`/worth?${query}`, { signal });
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  signal.throwIfAborted();
  return page;
}

const copy = (page, id) => byId(id).replaceChildren(...page.getElementById(id).childNodes);

function keepOneTabStop() {
  const live = keys().filter((key) => !key.disabled);
  const stop = live.includes(document.activeElement) ? document.activeElement : live[0];
  for (const key of keys()) key.tabIndex = key === stop ? 0 : -1;
}

function hint(key) {
  const line = byId("hint");
  line.dataset.usual ??= line.textContent;
  const isCall = key?.dataset.call && !key.disabled;
  line.textContent = isCall ? `${key.textContent}: ${key.title || "no agreed meaning"}` : line.dataset.usual;
}

async function refreshKeys(signal) {
  const page = await fetchPart("box", signal);
  const focused = keys().find((key) => key === document.activeElement);
  const { dataset } = page.getElementById("box-keys");
  for (const key of keys()) Object.assign(key, { disabled: page.getElementById(key.id).disabled, title: page.getElementById(key.id).title });
  Object.assign(byId("box-keys").dataset, dataset);
  for (const button of document.querySelectorAll("[data-asks]")) button.textContent = dataset.question;
  if (focused?.disabled) keys().find((key) => !key.disabled)?.focus();
  keepOneTabStop();
  byId("auction").ariaInvalid = page.getElementById("auction").getAttribute("aria-invalid");
  byId("box-meanings").hidden = page.getElementById("box-meanings").hidden;
  for (const id of ["box-grid", "box-shown", "box-meanings-list", "auction-error"]) copy(page, id);
  hint(keys().find((key) => key.matches(":focus-visible")) ?? keys().find((key) => key.matches(":hover")));
}

async function refresh({ pause = 0, hasKeys = false } = {}) {
  const signal = restart();
  for (const line of byId("box-shown").children) line.replaceChildren();
  try {
    await wait(pause);
    if (!hasKeys) await refreshKeys(signal);
    if (!byId("auction").value.trim() || byId("auction-error").textContent) return;
    await wait(PAUSE.ranges);
    copy(await fetchPart("shown", signal), "box-shown");
  } catch {
    if (!signal.aborted) byId("box-shown").textContent = "No reply came, so the box is out of date. Is BridgeHand still running?";
  }
}

// With no call, it takes the last one back. The calls are written as they would be typed, and are read alike.
function press(call, { keepsSeats = /[(\n]/.test(byId("auction").value) } = {}) {
  const { dataset } = byId("box-keys");
  if (!dataset.dealer) return; // the typed auction has not been read yet
  const calls = JSON.parse(dataset.calls);
  call ? calls.push(call) : calls.pop();
  dataset.calls = JSON.stringify(calls);
  if (keepsSeats) byId("dealer").value = dataset.dealer; // brackets and grids name seats, which plain calls do not
  byId("auction").value = calls.join(" ");
  if (byId("call")) byId("call").value = ""; // those were for the turn that has gone
  byId("auction").dispatchEvent(new CustomEvent("input", { bubbles: true, detail: "key" }));
}

function moveAmongKeys(event) {
  const live = keys().filter((key) => !key.disabled);
  const from = event.target.getBoundingClientRect();
  const offset = (key) => ({ x: key.getBoundingClientRect().left - from.left, y: key.getBoundingClientRect().top - from.top });
  const distance = (key) => Math.abs(offset(key).x) + 10 * Math.abs(offset(key).y);
  const nearest = (way) => live.filter((key) => offset(key).y * way > 1).sort((one, other) => distance(one) - distance(other))[0];
  const place = live.indexOf(event.target);
  const moves = { ArrowLeft: live[place - 1], ArrowRight: live[place + 1], ArrowUp: nearest(-1), ArrowDown: nearest(1), Home: live[0] };
  if (event.key === "Backspace") press();
  else if (event.key in moves) moves[event.key]?.focus();
  else return;
  event.preventDefault();
}

document.addEventListener("click", ({ target, detail: clicks }) => {
  const key = target.closest("#key-undo, #box [data-call], #advice [data-call]");
  if (!key || (clicks > 1 && !key.matches("#key-Pass, #key-undo"))) return; // a double click is one bid
  if (!key.closest("#advice")) return press(key.dataset.call);
  press(key.dataset.call, { keepsSeats: true });
  byId("key-Pass").focus({ preventScroll: true });
  byId("box").scrollIntoView({ block: "nearest" });
});
document.addEventListener("input", ({ target, detail }) => {
  if (!FIELDS.includes(target.id)) return;
  const isTyped = target.id === "auction" && detail !== "key";
  if (isTyped) byId("box-keys").dataset.dealer = "";
  if (target.id === "dealer" && byId("auction").value.trim()) byId("box-keys").dataset.dealer = "";
  refresh({ pause: isTyped ? PAUSE.typing : 0 });
});
document.addEventListener("focusin", ({ target }) => target.closest("#box-keys") && keepOneTabStop());
for (const type of ["focusin", "mouseover"]) {
  document.addEventListener(type, ({ target }) => target.closest("#box-keys") && hint(target.closest("button")));
}
document.addEventListener("keydown", (event) => {
  if (event.target.closest("#box-keys")) moveAmongKeys(event);
  if (event.target.id !== "auction" || event.key !== "Enter" || event.shiftKey) return;
  event.preventDefault();
  if (!event.repeat) event.target.form.requestSubmit(byId("ask"));
});

function start() {
  keepOneTabStop();
  refresh({ hasKeys: true });
}

new MutationObserver(start).observe(document.querySelector("main"), { childList: true }); // a new screen
start();
