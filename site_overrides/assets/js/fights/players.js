/** @file The players' screen, for a second window. It is given only what the engine marks as fit for them. */

import { html, nothing, render } from "../../vendor/lit-html.js";
import { loadSheet } from "../entries.js";
import { fileUrl } from "../site.js";
import { recall, remember } from "../storage.js";
import { onStoredChange } from "../stored-changes.js";

const KEY = "players-screen";
const LATEST = 6;
const STANDING = { acting: "Acting", waiting: "", acted: "Has acted", out: "Out" };

/** @param {import("./fight.js").Fight} fight */
export function tellPlayers({ id, originals, name, screen, entries, at }) {
  const latest = [];
  for (let index = at; index >= 0 && latest.length < LATEST; index--) {
    if (entries[index].told.length) latest.push(entries[index].told);
  }
  remember(KEY, {
    id,
    originals,
    name,
    summary: screen.summary,
    everyone: screen.everyone ?? [],
    due: screen.due ?? [],
    latest,
  });
}

/**
 * @param {HTMLElement} host
 * @param {string[]} ids The fight's, and those of any copies that the GM has gone on with.
 */
export function showPlayers(host, ids) {
  /** @type {Map<string, string>} By route. */
  const pictures = new Map();
  /** @type {any} */
  let told = null;

  /** @param {string} route */
  function pictureOf(route) {
    if (route && !pictures.has(route)) {
      pictures.set(route, "");
      const shown = (/** @type {any} */ { image }) => image && pictures.set(route, fileUrl(image)) && draw();
      loadSheet(route.split("?")[0]).then(shown, () => {});
    }
    return pictures.get(route);
  }

  /** @param {{name: string, standing: keyof typeof STANDING, is_hero?: boolean, route?: string, conditions?: string[], count?: number}} seen */
  const tile = ({
    name,
    standing,
    is_hero: isHero,
    route = "",
    conditions = [],
    count,
  }) => html`<li class="${standing === "waiting" ? "" : standing} ${isHero ? "" : "foe"}">
    ${pictureOf(route) ? html`<img src=${pictureOf(route)} alt="">` : html`<span class="initial" aria-hidden="true">${[...name][0]}</span>`}
    <div><b>${name}</b><small>${[count && `${count} standing`, STANDING[standing]].filter(Boolean).join(" · ")}</small>
      ${conditions.length ? html`<ul class="marks">${conditions.map((each) => html`<li>${each}</li>`)}</ul>` : nothing}</div></li>`;

  function draw() {
    const stored = /** @type {any} */ (recall(KEY));
    if (!ids.includes(stored?.id) && ids.some((id) => stored?.originals?.includes(id))) {
      ids.push(stored.id);
      history.replaceState(null, "", `?${new URLSearchParams(ids.map((id) => ["players", id]))}`);
    }
    if (ids.includes(stored?.id)) told = stored;
    if (!told)
      return render(
        html`<h1>Players' screen</h1><p>It shows the fight once that is open in the tracker, in this browser.</p>`,
        host,
      );
    document.title = `${told.name} · Players`;
    const figures = /** @type {string[][]} */ (told.summary);
    render(
      html`<div class="audience"><header><h1>${told.name}</h1>${figures.map(([label, value]) => html`<span>${label} <b>${value}</b></span>`)}</header>
        <ol class="faces" aria-label="Everyone in the fight">${told.everyone.map(tile)}</ol>
        <section aria-label="Latest" aria-live="polite">${told.due.map((/** @type {string} */ line) => html`<p class="due">${line}</p>`)}
          ${told.latest.map((/** @type {string[]} */ [first, ...rest]) => html`<p><b>${first}</b>${rest.map((line) => html`<span>${line}</span>`)}</p>`)}</section></div>`,
      host,
    );
  }

  host.replaceChildren();
  document.body.classList.add("fighting");
  onStoredChange(KEY, draw);
  draw();
}
