// The screen is a function of the address; on Boards and Review, of the content last read (held.js).
// Any edit first marks the results stale, and only a reply to the form as it stands clears that.
// A form that waits for its button goes into the address as a draft, which its answer then replaces.

import { editPicker, readPickers } from "./pickers.js";
import { isCardField, shareCard, takeCard } from "./card.js";
import { fillFromDeck, keepOneTabStop, moveWithinDeck } from "./deck.js";
import { held, hold } from "./held.js";
import { focusedControl, ignoreSecondClicks, refocus, showError, showResults, unfold, unfoldErrors } from "./reveal.js";
import { STOPPED, watched } from "./waiting.js";

const byId = (id) => document.getElementById(id);
const all = (selector) => [...document.querySelectorAll(selector)];
const here = () => location.pathname + location.search;
const fileForm = () => byId("file")?.form;
const opened = new Set(); // the ids of open panels, which outlive the results that they are in
let latest = new AbortController();
let shown = here();
let files = []; // copies, since a file on disk may change
let retry;
let isBrowsing = false; // through a menu, by keyboard: each arrow key changes it, and none is a choice yet

function outdate() {
  latest.abort(); // so that a slow reply can never overwrite a newer one
  for (const part of all(".result")) Object.assign(part, { inert: true, ariaBusy: null });
  return (latest = new AbortController());
}

// `send` takes options for fetch, and gives a reply.
// A `step` replaces the whole screen, and can be undone with Back unless it is Back.
async function ask(send, { step = false, push = step, pause = 0, then } = {}) {
  const focused = focusedControl();
  const controller = outdate();
  const { signal } = controller;
  for (const part of all(".result")) part.ariaBusy = "true";
  await new Promise((resume) => setTimeout(resume, pause));
  try {
    signal.throwIfAborted();
    const reply = await watched(send, controller);
    const page = await pageOf(reply);
    signal.throwIfAborted();
    if (!reply.ok) return fail((page.getElementById("problem") ?? page.body).textContent);
    step ? replaceScreen(page) : replaceParts(page);
    settle(page.querySelector("main").dataset.address, push);
    refocus(focused, step);
    then?.();
  } catch {
    if (signal.reason === STOPPED) fail("Stopped, so there is no answer to show.");
    if (!signal.aborted) fail("No reply came, so there is no answer to show. Is BridgeHand still running?");
  }

  function fail(text) {
    for (const part of all(".result")) Object.assign(part, { textContent: "", ariaBusy: null });
    report(text, () => ask(send, { step, push, then }));
  }
}

const pageOf = async (reply) => new DOMParser().parseFromString(await reply.text(), "text/html");

function report(text, again) {
  Object.assign(byId("trouble"), { hidden: false }).firstElementChild.textContent = text;
  retry = again;
  if (document.activeElement.matches("body, #stop")) byId("retry").focus();
}

function replaceScreen(page) {
  document.querySelector("main").replaceChildren(...page.querySelector("main").childNodes);
}

function replaceParts(page) {
  for (const field of all("form[data-follows] [id]:is(input, textarea, select, [data-small])")) {
    const fresh = page.getElementById(field.id);
    if (!fresh) continue;
    Object.assign(field, { checked: fresh.checked, disabled: fresh.disabled, ariaInvalid: fresh.ariaInvalid });
    Object.assign(field.dataset, fresh.dataset);
  }
  for (const part of all("[data-live]:not([data-live] *)")) part.replaceChildren(...page.getElementById(part.id).childNodes);
}

const isDraft = () => new URLSearchParams(location.search).has("draft");

function keepDraft(form) {
  const fields = [...new FormData(form)].filter(([name, value]) => value || name === "by");
  history[isDraft() ? "replaceState" : "pushState"](history.state, "", `${form.action}?${new URLSearchParams([...fields, ["draft", 1]])}`);
  shown = here();
}

function settle(address, push) {
  if (address && address !== here()) history[push && !isDraft() ? "pushState" : "replaceState"](history.state, "", address);
  shown = here();
  for (const part of all(".result")) Object.assign(part, { inert: false, ariaBusy: null });
  for (const id of opened) byId(id)?.setAttribute("open", "");
  unfoldErrors();
  byId("trouble").hidden = true;
  all(".deck").forEach(keepOneTabStop);
  readPickers();
  shareCard();
}

function sender(form, button) {
  const data = new FormData(form, button);
  if (!form.matches("[method=post]")) return (options) => fetch(`${form.action}?${new URLSearchParams(data)}`, options);
  const fields = fieldsOf(data);
  if (!button?.matches("[data-download]")) hold(files, fields);
  return poster(form, fields);
}

const fieldsOf = (data) => [...data].filter(([name]) => name !== "file");

function poster(form, fields) {
  const body = new FormData();
  for (const field of fields) body.append(...field);
  for (const { name, bytes } of files) body.append("file", new Blob([bytes]), name);
  return (options) => fetch(form.action, { ...options, method: "post", body });
}

async function download(form, button) {
  const controller = new AbortController();
  try {
    const reply = await watched(sender(form, button), controller);
    if (reply.headers.has("X-Notes")) {
      const href = URL.createObjectURL(await reply.blob());
      const [, name] = reply.headers.get("Content-Disposition").match(/filename="?([^";]+)/);
      Object.assign(document.createElement("a"), { href, download: name }).click();
      byId("saved").textContent = JSON.parse(reply.headers.get("X-Notes")).join("\n");
    } else {
      const errors = (await pageOf(reply)).querySelectorAll(".error, #problem");
      byId("saved").textContent = `Not downloaded: ${[...errors].map((each) => each.textContent.trim()).join("")}`;
    }
    byId("trouble").hidden = true;
    if (byId("saved").textContent) byId("saved").scrollIntoView({ block: "nearest" });
  } catch (error) {
    const lost = "No reply came, so nothing was downloaded. Is BridgeHand still running?";
    report(error === STOPPED ? "Stopped, so nothing was downloaded." : lost, () => download(form, button));
  }
}

async function read(chosen) {
  const input = byId("file");
  const isTooLarge = chosen.reduce((size, file) => size + file.size, 0) > input.dataset.limit;
  outdate();
  const copies = isTooLarge ? [] : chosen.map(async (file) => ({ name: file.name, bytes: await file.arrayBuffer() }));
  files = await Promise.all(copies).catch(() => []);
  input.value = byId("text").value = ""; // so that the same file can be chosen again
  const refusal = isTooLarge ? input.dataset.refusal : "That cannot be read; choose a file, and not a folder";
  const then = () => {
    if (!files.length) byId("file-error").textContent = refusal;
    showOutcome();
  };
  ask(sender(input.form), { then });
}

function restoreHeld(form) {
  const last = held(fieldsOf(new FormData(form)));
  if (!last) return;
  const fields = new URLSearchParams(last.fields);
  for (const field of form.querySelectorAll(":is(input, textarea, select)[name]:not([type=file])")) {
    if (field.matches("[type=checkbox], [type=radio]")) field.checked = fields.has(field.name, field.value);
    else if (fields.has(field.name)) field.value = fields.get(field.name);
  }
  files = last.files;
  hold(files, last.fields);
  ask(poster(form, last.fields)); // not the form's own, which lacks any choice that only a reply offers
}

function edited({ target, inputType }) {
  if (target.type === "file") return target.files.length && read([...target.files]);
  if (!target.form || target.closest(".result")) return;
  if (target.closest(".deck")) fillFromDeck(target.closest(".deck"));
  target.closest(".picker") ? editPicker(target.closest(".picker")) : readPickers();
  if (target.id === "text" && target.value.trim()) files = [];
  if (target.form.matches("[data-drafts]")) keepDraft(target.form);
  if (!target.form.matches("[data-follows]") || (target.id === "whom" && isBrowsing)) return outdate();
  const isChoice = target.matches("select, [type=checkbox], [type=radio]");
  const isPasted = target.id === "text" && ["insertFromPaste", "insertFromDrop"].includes(inputType);
  const isAsked = isPasted || target.id === "whom";
  // While someone types, the screen holds still.
  ask(sender(target.form), { pause: isChoice ? 0 : 150, then: isAsked ? showOutcome : isChoice && fileForm() ? showError : null });
}

document.addEventListener("input", edited);
document.addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  event.preventDefault();
  if (button?.matches("[data-download]")) return download(form, button);
  const isPost = form.matches("[method=post]");
  const wantsResults = isPost || button?.matches("[data-shows], .result *");
  ask(sender(form, button), { step: !isPost, push: !isPost && !form.matches("[data-stays]"), then: wantsResults ? showOutcome : showError });
});

const showOutcome = () => showError() || showResults();

ignoreSecondClicks();
document.addEventListener("invalid", ({ target }) => unfold(target), true); // a browser cannot point at a folded field
document.addEventListener("click", ({ target }) => (target.matches("[data-print]") ? print() : target.id === "retry" && retry()));
document.addEventListener("toggle", ({ target }) => target.id && opened[target.open ? "add" : "delete"](target.id), true);
document.addEventListener("focusin", ({ target }) => target.closest(".deck") && keepOneTabStop(target.closest(".deck")));
document.addEventListener("pointerdown", () => (isBrowsing = false));
document.addEventListener("keydown", (event) => {
  isBrowsing = event.target.matches("select") && !["Enter", "Tab"].includes(event.key);
  if (event.key === "Enter" && event.target.id === "whom") event.target.form.requestSubmit();
  if (event.target.closest(".deck")) moveWithinDeck(event);
  if (event.key !== "Enter" || event.target.matches("textarea")) return;
  if (event.repeat || event.target.type === "checkbox") event.preventDefault();
  if (!event.repeat && event.target.type === "checkbox") event.target.click();
});
addEventListener("popstate", () => {
  if (here() !== shown || document.querySelector(".result[inert]")) ask((options) => fetch(here(), options), { step: true, push: false });
});

if (fileForm()) {
  let isFromThisPage = false; // as dragged text that was selected here is
  document.addEventListener("dragstart", () => (isFromThisPage = true));
  document.addEventListener("dragend", () => (isFromThisPage = false));
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    const link = event.dataTransfer.getData("text/uri-list");
    if (event.dataTransfer.files.length) read([...event.dataTransfer.files]);
    else if (link && !isFromThisPage) edited({ target: Object.assign(byId("text"), { value: link }), inputType: "insertFromDrop" });
  });
}

// A link may bring a whole question. After Back or a reload, the browser keeps the reader's own place.
const hasQuestion = [...new URLSearchParams(location.search).keys()].some((name) => !isCardField(name));
const isFromLink = hasQuestion && !location.hash && performance.getEntriesByType("navigation")[0]?.type === "navigate";
if (!takeCard()) {
  settle(document.querySelector("main").dataset.address, false);
  if (fileForm()) restoreHeld(fileForm());
  if (isFromLink && document.querySelector("[data-shows]")) showOutcome();
}
