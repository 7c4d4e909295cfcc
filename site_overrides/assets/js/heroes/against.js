/** @file On a foe's page, the rolls of the hero whom the reader plays. */

import { make } from "../dom.js";
import { onStoredChange } from "../stored-changes.js";
import { played } from "./playing.js";

const subject = document.querySelector("main.entry > .subject");
const foe = () =>
  /** @type {HTMLElement | null | undefined} */ (subject?.querySelector(".block [data-enlist]"))?.dataset;
const panel = make("section", { class: "widget against scripted", hidden: "" });

async function show() {
  const { system = "", enlist = "" } = foe() ?? {};
  const hero = played(system);
  panel.hidden = !hero;
  if (!hero) return;
  /* On a phone, what is beside the stat block comes far below it. */
  const beside = matchMedia("(width >= 60rem)").matches && document.querySelector("main > .beside");
  if (!panel.isConnected) (beside || subject)?.prepend(panel);
  (await import("./against-rows.js")).showRolls(panel, system, hero, enlist, show);
}

if (subject && foe()) {
  show();
  onStoredChange("playing", show);
  onStoredChange("hero:", show);
  /* A game's own script may rescale the foe. */
  new MutationObserver(show).observe(subject, { subtree: true, attributeFilter: ["data-enlist"] });
}
