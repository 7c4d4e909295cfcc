/** @file Copies text, and shows it for copying by hand where the clipboard is closed. */

import { html, nothing } from "../../vendor/lit-html.js";

/** @typedef {{text: string, copied: boolean}} Copy */

/**
 * @param {string} text
 * @returns {Promise<Copy>}
 */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return { text, copied: true };
  } catch {
    return { text, copied: false };
  }
}

/** @param {Copy | null} made */
export const drawCopy = (made) =>
  made
    ? html`<label class="field"><span role="status">${made.copied ? "Copied" : "The clipboard is blocked, so copy it from here"}</span>
        <textarea readonly rows=${Math.min(made.text.split("\n").length + 1, 12)} .value=${made.text}></textarea></label>`
    : nothing;
