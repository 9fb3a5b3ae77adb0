// Handing over the exact bytes of an input.

import { el } from "./parts.js";

// Without the clipboard's own interface, as on a page served over plain HTTP.
function copyByEvent(text) {
  const oncopy = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", oncopy);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", oncopy);
  return copied;
}

async function copy(button, text) {
  let copied = true;
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    copied = copyByEvent(text);
  }
  button.textContent = copied ? "Copied" : "Not copied";
  setTimeout(() => (button.textContent = "Copy"), 2000);
}

// The text, if a clipboard would give back these very bytes. It holds UTF-8, and ends at a NUL.
function forClipboard(bytes) {
  try {
    const text = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
    return bytes.includes(0) ? null : text;
  } catch {
    return null;
  }
}

// `holder` has the members "input" and, where that had to be escaped, "input_base64".
export function copyButton(holder) {
  if (typeof holder?.input !== "string") return null;
  let text = holder.input;
  if (holder.input_base64) {
    const bytes = Uint8Array.from(atob(holder.input_base64), (byte) => byte.charCodeAt(0));
    const href = `data:application/octet-stream;base64,${holder.input_base64}`;
    text = forClipboard(bytes);
    if (text === null) return el("a.copy", { href, download: "input.txt" }, "Save");
  }
  const onclick = ({ currentTarget }) => copy(currentTarget, text);
  const title = "Copy the whole input";
  return el("button.copy", { type: "button", onclick, title, "aria-live": "polite" }, "Copy");
}
