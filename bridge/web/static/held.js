// What was last read on Boards or Review, since the server keeps nothing: `files`, and the form's other `fields`.
// A history entry holds its own copy, for Back and reload. The tab holds the latest, for a view that is opened afresh.

import { isCardField } from "./card.js";

const textOf = (fields) => new URLSearchParams(fields).get("text") ?? "";
const withoutText = (fields) => fields.filter(([name]) => name !== "text");
const stored = (key) => JSON.parse(sessionStorage.getItem(key));
const PIECE = 1 << 14; // bytes, few enough to be one call's arguments

// One character for each byte, since the tab's storage takes only text.
function packed(bytes) {
  let text = "";
  for (let start = 0; start < bytes.byteLength; start += PIECE) text += String.fromCharCode(...new Uint8Array(bytes.slice(start, start + PIECE)));
  return text;
}
const unpacked = (text) => Uint8Array.from(text, (each) => each.charCodeAt(0)).buffer;

export function hold(files, fields) {
  history.replaceState({ files, fields }, "");
  const content = JSON.stringify({ text: textOf(fields), files: files.map(({ name, bytes }) => ({ name, bytes: packed(bytes) })) });
  try {
    if (content !== sessionStorage.getItem("content")) forget(); // a choice of player belongs to its own file
    sessionStorage.setItem("content", content);
    sessionStorage.setItem(`fields ${location.pathname}`, JSON.stringify(withoutText(fields)));
  } catch {
    // The tab has no room for it, and the history entry alone holds it.
  }
}

function forget() {
  for (const key of Object.keys(sessionStorage)) if (/^(content$|fields )/.test(key)) sessionStorage.removeItem(key);
}

// `usual` are the form's fields as they stand, for content that this view has not shown yet.
export function held(usual) {
  if (history.state?.files) return history.state;
  const content = stored("content");
  if (!content?.files.length && !content?.text) return null;
  const last = stored(`fields ${location.pathname}`) ?? withoutText(usual); // but the systems are the address's
  return {
    files: content.files.map(({ name, bytes }) => ({ name, bytes: unpacked(bytes) })),
    fields: [...last.filter(([name]) => !isCardField(name)), ...usual.filter(([name]) => isCardField(name)), ["text", content.text]],
  };
}
