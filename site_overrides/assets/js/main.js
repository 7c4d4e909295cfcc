/** @file Starts every page. Whatever is not needed at once is loaded when it is first used. */

import "./definitions.js";
import "./number-fields.js";
import "./rolls.js";
import { expectRequests } from "./engine.js";
import { activate } from "./modules.js";
import { keepOffline } from "./offline.js";
import { isTyping, targetOf } from "./site.js";
import { recall, remember } from "./storage.js";

const page = document.documentElement;

function switchTheme() {
  const dark = page.dataset.theme ? page.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  page.dataset.theme = dark ? "light" : "dark";
  remember("theme", page.dataset.theme);
}

/** @type {{text: string, entered: boolean} | null} What is typed while the search module loads is passed on to it. */
let typedAhead = null;

async function search() {
  if (typedAhead) return;
  typedAhead = { text: "", entered: false };
  try {
    const { openSearch } = await import("./search.js");
    if (typedAhead) openSearch(typedAhead.text, typedAhead.entered);
  } finally {
    typedAhead = null;
  }
}

/**
 * @param {KeyboardEvent} event
 * @param {{text: string, entered: boolean}} typed
 */
function typeAhead(event, typed) {
  if (event.key === "Escape") typedAhead = null;
  else if (event.key === "Enter") typed.entered = typed.text !== "";
  else if (event.key === "Backspace") typed.text = typed.text.slice(0, -1);
  else if (event.key.length === 1) typed.text += event.key;
  else return;
  event.preventDefault();
}

document.addEventListener("click", (event) => {
  if (targetOf(event, "[data-theme-switch]")) switchTheme();
  if (targetOf(event, "[data-search]")) search();
  const { enlist, system = "" } = targetOf(event, "[data-enlist]")?.dataset ?? {};
  if (enlist) import("./fights/adding.js").then(({ addToFight }) => addToFight(system, enlist));
  const saver = targetOf(event, "[data-save-as]");
  if (saver) import("./workshop/saving.js").then(({ saveEntry }) => saveEntry(saver));
});

document.addEventListener("keydown", (event) => {
  /* A page with no search button, such as one for players, is meant to have no search. */
  if (!document.querySelector("[data-search]")) return;
  const command = event.ctrlKey || event.metaKey;
  if (typedAhead && !command) typeAhead(event, typedAhead);
  else if (command ? event.key.toLowerCase() === "k" : event.key === "/" && !isTyping(event)) {
    event.preventDefault();
    search();
  }
});

for (const details of document.querySelectorAll("details")) {
  if (details.dataset.fold) details.open = matchMedia(`(width >= ${details.dataset.fold})`).matches;
}

addEventListener("beforeprint", () => {
  for (const details of document.querySelectorAll("details")) details.open = true;
});

const activated = activate(document);
if (Object.keys(recall("fight-in-play") ?? {}).length)
  import("./fights/adding.js").then(({ markLinks }) => markLinks());
if (recall("playing")) import("./heroes/against.js");

/* On a slow line, the engine and the offline copy would hold up the page's own scripts. */
addEventListener("load", async () => {
  await activated;
  if ("needsEngine" in page.dataset) expectRequests();
  keepOffline();
});
