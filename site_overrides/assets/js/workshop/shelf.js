/** @file The list of the reader's creations. */

import { html, nothing } from "../../vendor/lit-html.js";
import { counted } from "../counted.js";
import { fileOf } from "../creations/carrying.js";
import { creations, deleteCreation, saveCreation } from "../creations/store.js";
import { download } from "../fights/files.js";
import { dismiss, notify } from "../notices.js";
import { pins, setPins } from "../pins.js";
import { pageUrl, WORKSHOP } from "../site.js";

/** @typedef {import("../creations/store.js").Creation} Creation */
/** @typedef {import("../creations/store.js").Compiled} Compiled */
/** @typedef {import("./page.js").Workshop} Workshop */

/**
 * @param {Workshop} workshop
 * @param {Creation} made
 */
function deleteWithUndo(workshop, made) {
  const pinned = pins();
  deleteCreation(made.id);
  setPins(pinned.filter((route) => route !== `~/${made.id}`));
  function undo() {
    saveCreation(made);
    setPins(pinned);
    dismiss("deleted");
    workshop.restock();
  }
  notify("deleted", `${made.name || "The creation"} is deleted.`, { action: ["Undo", undo] });
  workshop.restock();
}

/**
 * @param {Workshop} workshop
 * @param {Creation} made
 * @param {Compiled} [compiled]
 */
function row(workshop, made, compiled) {
  const name = made.name || "Unnamed";
  const { playable } = compiled ?? {};
  const detail = playable
    ? [playable.summary, playable.game.name, made.replaces && "a change to the site's"].filter(Boolean).join(" · ")
    : compiled?.text === made.text
      ? html`<span class="unfinished">Has errors to mend</span>`
      : "Not checked yet";
  return html`<li data-system=${playable?.game.id ?? nothing}>
    <a href=${pageUrl(WORKSHOP, { own: made.id })}><b>${name}</b> <small>${detail}</small></a>
    <button type="button" class="quiet" aria-label="Delete ${name}" @click=${() => deleteWithUndo(workshop, made)}>Delete</button></li>`;
}

/** @param {Workshop} workshop */
export function drawShelf(workshop) {
  const all = creations();
  if (!all.length) return nothing;
  const exportAll = () => download("workshop", "creations.json", fileOf(creations()));
  return html`<section class="shelf" aria-labelledby="_shelf">
    <header><h2 id="_shelf">Your creations</h2>
      <button type="button" class="quiet" @click=${exportAll}>Export all</button></header>
    <ul class="listing">${all.map((made) => row(workshop, made, workshop.compiled.get(made.id)))}</ul>
    <small>${counted(all.length, "creation")}, kept only in this browser. Export them for a backup or another device.</small>
  </section>`;
}
