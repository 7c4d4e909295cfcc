/** @file "Add to fight", on a stat block and beside a link to one. A tracker that is open takes the creature itself. */

import { makeButton } from "../dom.js";
import { notify } from "../notices.js";
import { loadJson, pageUrl } from "../site.js";
import { recall, remember, storageKey } from "../storage.js";
import { onRestored } from "../stored-changes.js";

const KEY = "fight-in-play";
const PATIENCE_MS = 400;
const DOUBLE_MS = 500;

/** @type {Set<string>} The routes that were sent a moment ago, so that a double press adds one creature. */
const justSent = new Set();

/** @returns {Record<string, {id: string, name: string}>} By game. */
const inPlay = () => ({ .../** @type {any} */ (recall(KEY)) });

/** @param {import("./fight.js").Fight} fight It is the one that creatures are added to, until it ends. */
export function setInPlay({ game, id, name, screen }) {
  const { [game]: _, ...others } = inPlay();
  remember(KEY, screen.ended ? others : { ...others, [game]: { id, name } });
}

/**
 * @param {() => string | undefined} idOf The id of the fight that is open here.
 * @param {(route: string) => void} add
 */
export function takeAdditions(idOf, add) {
  function listen() {
    const channel = new BroadcastChannel(storageKey(KEY));
    channel.onmessage = ({ data }) => {
      /* A tab that was asleep hears of it late, when the sender has opened the fight itself. */
      if (!data.route || data.id !== idOf() || Date.now() - data.sent > PATIENCE_MS / 2) return;
      channel.postMessage({ taken: true });
      add(data.route);
    };
    /* With a channel open, a browser may not keep the page for Back. */
    addEventListener("pagehide", () => channel.close(), { once: true });
  }
  listen();
  onRestored(listen);
}

/**
 * @param {string} game
 * @param {string} route
 */
export function addToFight(game, route) {
  if (justSent.has(route)) return;
  justSent.add(route);
  setTimeout(() => justSent.delete(route), DOUBLE_MS);
  const fight = inPlay()[game];
  const channel = new BroadcastChannel(storageKey(KEY));
  function open() {
    channel.close();
    location.assign(pageUrl(`tools/${game}-fight`, { ...(fight && { fight: fight.id }), add: route }));
  }
  const waiting = setTimeout(open, fight ? PATIENCE_MS : 0);
  channel.onmessage = () => {
    clearTimeout(waiting);
    channel.close();
    notify("added", `Sent to ${fight.name}, in its own tab.`);
  };
  if (fight) channel.postMessage({ id: fight.id, route, sent: Date.now() });
}

/** While a fight is in play, each link to a creature of its game gets a button. */
export async function markLinks() {
  const games = Object.keys(inPlay());
  const foes = games.length ? await loadJson("data/foes.json").catch(() => ({})) : {};
  const byUrl = new Map(
    games.flatMap((game) => (foes[game] ?? []).map((/** @type {string} */ route) => [pageUrl(route), [game, route]])),
  );
  for (const link of /** @type {NodeListOf<HTMLAnchorElement>} */ (
    document.querySelectorAll("#_main :is(p, li, td) > a[href]")
  )) {
    const [game, route] = /** @type {string[] | undefined} */ (byUrl.get(link.href)) ?? [];
    if (!route || link.closest(".widget")) continue;
    const name = (link.querySelector("b") ?? link).textContent?.trim();
    const button = makeButton(`Add ${name} to the fight`, () => addToFight(game, route), "+");
    button.classList.add("enlist");
    link.after(button);
  }
}
