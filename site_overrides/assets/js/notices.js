/** @file Messages at the foot of the screen, which never block the page. */

import { make, makeButton } from "./dom.js";

export const dock = make("aside", { class: "dock", "aria-label": "Notices and rolls", "aria-live": "polite" });
document.body.append(dock);

/** @type {Map<string, HTMLElement>} */
const shown = new Map();

/**
 * Shows a notice, in place of any earlier one of the same name.
 * @param {string} name
 * @param {string} message
 * @param {{action?: [string, () => void], other?: [string, () => void], progress?: number}} [options]
 */
export function notify(name, message, { action, other, progress } = {}) {
  const meter = shown.get(name)?.querySelector("progress");
  if (meter && progress !== undefined) {
    meter.value = progress;
    return;
  }
  dismiss(name);
  const notice = make(
    "div",
    { class: "notice", role: progress === undefined ? "alert" : "status" },
    make("p", {}, message),
  );
  for (const each of [action, other]) if (each) notice.append(makeButton(...each));
  notice.append(
    progress === undefined
      ? makeButton("Dismiss", () => dismiss(name), "×")
      : make("progress", { value: String(progress), "aria-label": message }),
  );
  shown.set(name, notice);
  dock.prepend(notice);
}

/** @param {string} name */
export function dismiss(name) {
  shown.get(name)?.remove();
  shown.delete(name);
}
