/** @file The tracker's keyboard shortcuts. */

import { isTyping } from "../site.js";

/** @typedef {import("./tracker.js").Tracker} Tracker */

/** @type {(tracker: Tracker, selector: string, index?: number) => void} */
const press = (tracker, selector, index = 0) =>
  /** @type {HTMLElement | undefined} */ (tracker.querySelectorAll(selector)[index])?.click();

/** @type {(tracker: Tracker, by: number) => void} */
function moveHand(tracker, by) {
  const { cards, inHand } = tracker;
  const { id } = cards.at((cards.indexOf(inHand) + by) % cards.length);
  tracker.take(id, false);
}

/** @type {{keys: string, does: string, match: RegExp, act: (tracker: Tracker, key: string) => void}[]} */
export const SHORTCUTS = [
  {
    keys: "J, K",
    does: "The next creature in hand, or the one before",
    match: /^[jk]$/,
    act: (tracker, key) => moveHand(tracker, key === "j" ? 1 : -1),
  },
  {
    keys: "D",
    does: "Damage or heal it. Type the amount, then Enter",
    match: /^d$/,
    act: (tracker) => tracker.inHand.aim && tracker.choose(tracker.inHand.id),
  },
  {
    keys: "T",
    does: "It takes its turn",
    match: /^t$/,
    act: (tracker) => press(tracker, ".who[aria-current] ~ button.go, .band:has([aria-current]) > button.go"),
  },
  {
    keys: "1 to 9",
    does: "One of its abilities",
    match: /^[1-9]$/,
    act(tracker, key) {
      tracker.take(tracker.inHand.id);
      press(tracker, ".hand :is(.ability, .options) > button", Number(key) - 1);
    },
  },
  {
    keys: "N",
    does: "End the turn, or start the next turn or round",
    match: /^n$/,
    act: (tracker) => press(tracker, ".helm > .options > button"),
  },
  {
    keys: "A",
    does: "The first answer to the first prompt",
    match: /^a$/,
    act: (tracker) => press(tracker, ".prompts button"),
  },
  {
    keys: "F",
    does: "Forecast the rest of the fight",
    match: /^f$/,
    act: (tracker) => tracker.turnTo("forecast"),
  },
  {
    keys: "P, L",
    does: "The post, or the log",
    match: /^[pl]$/,
    act: (tracker, key) => tracker.turnTo(key === "p" ? "post" : "log"),
  },
  { keys: "Ctrl+Z", does: "Undo. With Shift, redo", match: /^ctrl\+z$/, act: (tracker) => tracker.move(-1) },
  { keys: "Esc", does: "Close what is open", match: /^escape$/, act: (tracker) => tracker.close() },
  {
    keys: "?",
    does: "This list",
    match: /^\?$/,
    act(tracker) {
      tracker.turnTo("more");
      tracker.querySelector(".shortcuts")?.setAttribute("open", "");
      tracker.querySelector(".shortcuts")?.scrollIntoView({ block: "nearest" });
    },
  },
];

/** @param {Tracker} tracker */
export function listenForKeys(tracker) {
  addEventListener("keydown", (event) => {
    const key = `${event.ctrlKey || event.metaKey ? "ctrl+" : ""}${event.key?.toLowerCase()}`;
    const shortcut = SHORTCUTS.find(({ match }) => match.test(key));
    const isTaken = event.altKey || event.defaultPrevented || document.querySelector("dialog[open]");
    if (!(tracker.screen && shortcut) || isTaken || (isTyping(event) && key !== "escape")) return;
    event.preventDefault();
    if (key === "ctrl+z" && event.shiftKey) tracker.move(1);
    else if (!event.repeat || /^[jk]$|ctrl/.test(key)) shortcut.act(tracker, key);
  });
}
