// A seat's controls stand for the first parts of its condition. Whatever else was typed there is kept after them.

const PART = /^(?:(opens) (\w+)|(balanced)|(hcp|spades|hearts|diamonds|clubs) (\d+)(?:-(\d+)|(\+))?)(?: and |$)/;
const fieldOf = (picker) => document.getElementById(picker.dataset.writes);
const BRACKETS = /\([^()]*\)/g;
const unbracketed = (text) => (text.match(BRACKETS) ? unbracketed(text.replace(BRACKETS, " ")) : text);
const hasOr = (text) => /\bor\b|\|/i.test(unbracketed(text));
const isHand = (text) => /^([akqjt2-9xshdc\W]|10)*$/i.test(text) && text.match(/[akqjt2-9x]|10/gi)?.length === 13;

function split(text) {
  const parts = {};
  for (let part; !hasOr(text) && (part = text.match(PART)); text = text.slice(part[0].length)) {
    const [, opens, call, balanced, word, from, to, more] = part;
    if ((opens ?? balanced ?? word) in parts) break;
    parts[opens ?? balanced ?? word] = call ?? balanced ?? [from, more ? "" : (to ?? from)];
  }
  return [parts, text];
}

export function readPickers() {
  for (const picker of document.querySelectorAll(".picker")) {
    const [parts] = split(fieldOf(picker).value.trim());
    for (const control of picker.querySelectorAll("select, input")) control.disabled = isHand(fieldOf(picker).value); // it leaves nothing to describe
    picker.querySelector("select").value = parts.opens ?? "";
    picker.querySelector("[type=checkbox]").checked = Boolean(parts.balanced);
    for (const range of picker.querySelectorAll("[data-range]")) {
      range.querySelectorAll("input").forEach((end, place) => (end.value = parts[range.dataset.range]?.[place] ?? ""));
    }
  }
}

export function editPicker(picker) {
  const [, rest] = split(fieldOf(picker).value.trim());
  const call = picker.querySelector("select").value;
  const ranges = [...picker.querySelectorAll("[data-range]")].map((range) => {
    const [from, to] = [...range.querySelectorAll("input")].map((end) => end.value);
    return (from || to) && `${range.dataset.range} ${from || 0}${to ? `-${to}` : "+"}`;
  });
  const parts = [call && `opens ${call}`, ...ranges, picker.querySelector(":checked[type=checkbox]") && "balanced"];
  fieldOf(picker).value = [...parts, hasOr(rest) ? `(${rest})` : rest].filter(Boolean).join(" and ");
}
