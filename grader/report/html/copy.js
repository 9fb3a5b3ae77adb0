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

// `holder` has the members "input" and, where that had to be escaped, "input_base64". A clipboard
// holds only text, so other bytes are offered as a file.
export function copyButton(holder) {
  if (typeof holder?.input !== "string") return null;
  let text = holder.input;
  if (holder.input_base64) {
    const bytes = Uint8Array.from(atob(holder.input_base64), (byte) => byte.charCodeAt(0));
    try {
      text = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
    } catch {
      const href = URL.createObjectURL(new Blob([bytes]));
      return el("a.copy", { href, download: "input.txt" }, "Save");
    }
  }
  const onclick = ({ currentTarget }) => copy(currentTarget, text);
  const title = "Copy the whole input";
  return el("button.copy", { type: "button", onclick, title, "aria-live": "polite" }, "Copy");
}
