/** @file The reader's parties in each game: which one plays, its numbers, and what its heroes bring to a fight. */

import { ask } from "../engine.js";
import { loadSheet } from "../entries.js";
import { keptHero, reportDamaged } from "../heroes/kept.js";
import { notify } from "../notices.js";
import { reasonOf } from "../site.js";
import { recall, remember } from "../storage.js";
import { isRecord, VERSION } from "./files.js";

/** @typedef {{plan: any, cast: any[]}} Encounter */

/**
 * What names a party in storage. The one that is only names has no route.
 * @param {string} game
 * @param {string} [route]
 */
export const partyKey = (game, route) => (route ? `${game}:${route}` : game);

/**
 * By the party that an encounter names, the one that the GM has picked in its place. Under the empty route is
 * their latest pick. A GM who saved names or numbers before there were parties has picked those.
 * @param {string} game
 * @returns {Record<string, string>}
 */
function picks(game) {
  const stored = recall(`picked:${game}`);
  if (isRecord(stored)) return stored;
  return recall(`party:${game}`) || recall(`roster:${game}`) ? { "": "" } : {};
}

/**
 * @param {"party" | "roster" | "draft" | "picked"} what
 * @param {string} game
 * @param {unknown} value
 * @param {string} [route] The party's.
 */
export function keep(what, game, value, route) {
  remember(`picked:${game}`, picks(game));
  if (!remember(`${what}:${partyKey(game, route)}`, value)) {
    const lost = what === "picked" ? "choice of party" : what;
    notify("party", `Your ${lost} will be lost when you leave this page: storage is full or blocked.`);
  }
}

/**
 * Names only holds for every encounter, and a party for those that name the same one or none.
 * @param {string} game
 * @param {string} route
 * @param {string} [written] The party that the encounter names.
 */
export const pickParty = (game, route, written = "") =>
  keep("picked", game, route ? { ...picks(game), [written]: route, "": route } : { "": "" });

/**
 * @param {string} game
 * @param {string} [written]
 */
export const pickedParty = (game, written = "") =>
  String(picks(game)[written] ?? (picks(game)[""] === "" ? "" : written));

/**
 * @param {string} game
 * @param {string} [route]
 * @returns {Record<string, number> | undefined}
 */
export function savedNumbers(game, route) {
  const numbers = recall(`party:${partyKey(game, route)}`);
  return isRecord(numbers) ? numbers : undefined;
}

/**
 * A party that has sheets keeps only these, so that the rest follows its page.
 * @param {string} game
 * @param {string} route
 * @param {object} [numbers]
 */
export const amendNumbers = (game, route, numbers) =>
  keep("party", game, { ...savedNumbers(game, route), ...numbers }, route);

/**
 * @param {string} game
 * @returns {object[]} The names and scores of the heroes who have no sheets.
 */
export function savedNames(game) {
  const stored = recall(`roster:${game}`);
  return Array.isArray(stored) ? stored : [];
}

/**
 * Saves one such hero of a fight. Those already saved stay, since another fight may have changed them since.
 * @param {string} game
 * @param {object[]} roster
 * @param {number} edited
 */
export function keepName(game, roster, edited) {
  const saved = savedNames(game);
  keep("roster", game, [...saved, ...roster.slice(saved.length)].with(edited, roster[edited]));
}

/**
 * @param {Record<string, unknown>} party
 * @param {Record<string, unknown>} other
 */
export const isSameParty = (party, other) => Object.entries(party).every(([key, value]) => other[key] === value);

/** @param {any[]} cast */
export const keptOf = (cast) => cast.flatMap(({ is_hero, route, name }) => (is_hero && keptHero(route, name)) || []);

/**
 * A party between fights, as a fight with no foes. A saved hero whom the engine refuses is reported, and left out.
 * @param {string} game
 * @param {Encounter} encounter
 */
export async function partyAtRest(game, { plan, cast }) {
  const heroes = cast.filter(({ is_hero }) => is_hero);
  const gather = (/** @type {object[]} */ roster) =>
    ask(
      {
        op: `${game}.fight`,
        cast: heroes,
        state: { version: VERSION },
        action: { do: "set_party", plan: { party: plan.party, heroes: plan.heroes }, roster },
      },
      { quiet: true },
    );
  const answer = await gather(keptOf(heroes));
  if (answer.ok) return answer;
  const fresh = await gather([]);
  if (!fresh.ok) throw new Error(fresh.error?.replaceAll("`", ""));
  for (const hero of keptOf(heroes)) if (!(await gather([hero])).ok) reportDamaged(hero.creature, hero.name);
  return gather(keptOf(heroes));
}

/**
 * An encounter as it is for a party, now. Its own copies of its heroes stand in if they cannot be loaded.
 * @param {string} game
 * @param {Encounter} encounter
 * @param {string} route
 * @returns {Promise<Encounter>}
 */
export async function withParty(game, { plan, cast }, route) {
  const { heroes, party_route: written, party_id: id, ...rest } = plan;
  const foes = cast.filter((sheet) => !sheet.is_hero);
  if (!route) return { plan: { ...rest, party: savedNumbers(game) ?? plan.party }, cast: foes };
  const copy = { system: game, route, id, heroes, party: plan.party, cast: cast.filter((sheet) => sheet.is_hero) };
  const party = await loadSheet(route).catch((error) => (route === written ? copy : Promise.reject(error)));
  if (party.system !== game || !party.heroes) throw new Error(`${party.name} is not a party of this game.`);
  const numbers = { ...party.party, ...savedNumbers(game, route) };
  const made = {
    plan: { ...rest, party: numbers, heroes: party.heroes, party_route: party.route, party_id: party.id },
    cast: [...foes, ...party.cast],
  };
  /* In some games each hero carries one of the party's numbers. */
  if (keptOf(party.cast).length) Object.assign(numbers, (await partyAtRest(game, made)).screen.earned);
  return made;
}

/**
 * The same for the party that the reader has picked. If that is gone, they are told, and the written one plays.
 * @param {string} game
 * @param {Encounter} encounter
 * @param {string} [route]
 */
export const forReader = (game, encounter, route = pickedParty(game, encounter.plan.party_route)) =>
  withParty(game, encounter, route).catch((error) => {
    notify("party", `The party that you picked could not be loaded. ${reasonOf(error)}`);
    return withParty(game, encounter, encounter.plan.party_route ?? "");
  });

/**
 * With the heroes as their last fight left them, if they have had one.
 * @param {string} game
 * @param {Encounter} encounter
 */
export const withRoster = async (game, encounter) =>
  keptOf(encounter.cast).length ? { ...encounter, roster: (await partyAtRest(game, encounter)).roster } : encounter;
