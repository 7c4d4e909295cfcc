/** @file The fight that the tracker's address asks for: a saved one, one from a link, or a new one. */

import { recall } from "../storage.js";
import { Fight } from "./fight.js";
import { fightIn, PREFIX } from "./handover.js";
import { loadEncounter, planIn, withCast } from "./links.js";
import { outlineOfFight, outlineOfPlan } from "./outline.js";
import { forReader, partyAtRest, savedNames } from "./party.js";
import { readFight } from "./store.js";

/** @typedef {import("./party.js").Encounter} Encounter */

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
 * Saved numbers or names that the engine refuses must not keep the fight from starting.
 * @param {string} game
 * @param {Encounter} written
 * @param {Encounter} played
 * @param {boolean} isOwn
 */
async function start(game, written, played, isOwn) {
  const roster = played.plan.heroes ? (await partyAtRest(game, played)).roster : savedNames(game);
  return Fight.start(game, played, roster, isOwn).catch(() =>
    Fight.start(game, written, null, isOwn && !written.plan.heroes),
  );
}

/**
 * @param {string} game
 * @param {(outline: import("./outline.js").Outline) => void} tell Is told what is known, before each wait for the engine.
 * @returns {Promise<{fight: Fight | null, toAdd?: string | null}>} The fight is still to be confirmed. `toAdd` is a
 *   creature that should join it.
 */
export async function openFight(game, tell) {
  /** @type {(written: Encounter, played: Encounter | Promise<Encounter>, isOwn: boolean) => Promise<Fight>} */
  async function begin(written, played, isOwn) {
    tell(outlineOfPlan(written, false));
    tell(outlineOfPlan(await played, true));
    return start(game, written, await played, isOwn);
  }
  const query = new URLSearchParams(location.search);
  const [id, route, toAdd] = ["fight", "start", "add"].map((name) => query.get(name));
  const shared = await planIn(location.hash);
  let fight = null;
  if (location.hash.startsWith(PREFIX)) {
    const contents = await fightIn(location.hash);
    tell(outlineOfFight(contents));
    fight = await Fight.from(contents);
  } else if (shared) {
    const planned = await withCast(game, shared);
    /* Only the builder, in this tab, can say that a plan is the reader's own. One with no party is for theirs. */
    const isOwn = recall("own-plan", "sessionStorage") === location.hash;
    const hasParty = shared.heroes || Object.keys(shared.party ?? {}).length;
    fight = await begin(planned, hasParty ? planned : forReader(game, planned), isOwn || !hasParty);
  } else if (id && (!toAdd || (await readFight(id))[0])) {
    const saved = await Fight.read(id);
    tell(outlineOfFight(saved));
    return { fight: saved, toAdd };
  } else if (route || toAdd) {
    const written = await (toAdd
      ? withCast(game, { groups: [{ members: [{ ...memberAt(toAdd), count: 1 }] }] })
      : loadEncounter(game, route ?? ""));
    fight = await begin(written, forReader(game, written, query.get("party") ?? undefined), true);
  }
  await fight?.save();
  return { fight };
}
