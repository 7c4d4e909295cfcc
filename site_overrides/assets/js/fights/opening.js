/** @file The fight that the tracker's address asks for: a saved one, one from a link, or a new one. */

import { Fight } from "./fight.js";
import { fightIn, PREFIX } from "./handover.js";
import { loadEncounter, planIn, withCast } from "./links.js";
import { forParty, savedRoster } from "./party.js";
import { readFight } from "./store.js";

/**
 * @param {string} address A route, perhaps with numbers such as `?level=4`.
 * @returns {{creature: string} & Record<string, any>}
 */
export function memberAt(address) {
  const [creature, query] = address.split("?");
  return {
    ...Object.fromEntries([...new URLSearchParams(query)].map(([name, value]) => [name, Number(value)])),
    creature,
  };
}

/**
 * A saved party that the engine refuses must not keep the fight from starting.
 * @param {string} game
 * @param {{plan: any, cast: any[]}} written
 * @param {object} plan
 */
const start = (game, written, plan) =>
  Fight.start(game, { ...written, plan }, savedRoster(game)).catch(() => Fight.start(game, written, null));

/**
 * @param {string} game
 * @returns {Promise<{fight: Fight | null, toAdd?: string | null}>} `toAdd` is a creature that should join it.
 */
export async function openFight(game) {
  const query = new URLSearchParams(location.search);
  const [id, route, toAdd] = ["fight", "start", "add"].map((name) => query.get(name));
  const shared = await planIn(location.hash);
  let fight = null;
  if (location.hash.startsWith(PREFIX)) fight = await Fight.from(await fightIn(location.hash));
  else if (shared) fight = await start(game, await withCast(game, shared), shared);
  else if (id && (!toAdd || (await readFight(id))[0])) return { fight: await Fight.open(id), toAdd };
  else if (route || toAdd) {
    const written = await (toAdd
      ? withCast(game, { groups: [{ members: [{ ...memberAt(toAdd), count: 1 }] }] })
      : loadEncounter(game, route ?? ""));
    fight = await start(game, written, forParty(game, written.plan));
  }
  await fight?.save();
  return { fight };
}
