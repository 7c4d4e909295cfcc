/**
 * @file Keeps the saved party in step with a fight. A fight remembers what it last found in storage, and writes
 * only while that is still there, so that it never overwrites what another fight or a player's sheet has saved.
 */

import { keepHero, keptHero } from "../heroes/kept.js";
import { recall, remember } from "../storage.js";
import { amendNumbers, keep, partyKey, savedNumbers } from "./party.js";

/**
 * @typedef {object} Carry
 * @property {string} route The party's, or nothing for names only.
 * @property {"saves" | "asks" | "apart"} mode One that is `apart`, as from a link, saves nothing of the party.
 * @property {Record<string, string>} seen By each hero's route, and the party's numbers under the empty one.
 * @property {number} [playedFrom] The first step that changed a hero.
 */
/** @typedef {import("./fight.js").Fight} Fight */

/** @type {(fight: Fight, route: string) => string} */
const stored = ({ game, carry }, route) =>
  JSON.stringify((route ? keptHero(route) : savedNumbers(game, carry.route)) ?? null);

/** @param {Fight} fight */
const withSheets = ({ roster }) => roster.filter(({ creature }) => creature);

/** @param {Fight} fight */
const latestKey = ({ game, carry }) => `latest-fight:${partyKey(game, carry.route)}`;

/** @param {Fight} fight It now stands on what is in storage. */
export function look(fight) {
  const routes = ["", ...withSheets(fight).map(({ creature }) => creature)];
  fight.carry.seen = Object.fromEntries(routes.map((route) => [route, stored(fight, route)]));
}

/** @param {Fight} fight */
export const isCurrent = (fight) =>
  Object.entries(fight.carry.seen).every(([route, was]) => stored(fight, route) === was);

/** @param {Fight} fight Whether a hero has changed in it, so that it is more than set up. */
const isPlayed = ({ carry, at }) => at >= (carry.playedFrom ?? Infinity);

/** @param {Fight} fight Whether it goes on with the party that it has, even before it has begun. */
export const keepsItsParty = (fight) => fight.carry.mode === "apart" || isPlayed(fight);

/** @type {(fight: Fight, before: Pick<Fight, "roster">) => any[]} */
function changedHeroes(fight, before) {
  const earlier = new Map(before.roster.map((hero) => [hero.creature, JSON.stringify(hero)]));
  return withSheets(fight).filter(
    (hero) => (earlier.get(hero.creature) ?? JSON.stringify(hero)) !== JSON.stringify(hero),
  );
}

/**
 * @param {Fight} fight As it takes a new step, which is not yet in its log.
 * @param {Pick<Fight, "roster">} before
 */
export function notePlay(fight, before) {
  if (!isPlayed(fight)) fight.carry.playedFrom = changedHeroes(fight, before).length ? fight.at + 1 : undefined;
}

/** @param {Fight} fight */
function keepNumbers({ game, carry, screen }) {
  if (carry.route) amendNumbers(game, carry.route, screen.earned);
  else keep("party", game, screen.party);
}

/** @param {Fight} fight Its party becomes the saved one, whatever was there. */
export function saveParty(fight) {
  withSheets(fight).forEach(keepHero);
  keepNumbers(fight);
  remember(latestKey(fight), fight.id);
  fight.carry.mode = "saves";
  look(fight);
}

/**
 * @param {Fight} fight After a step, an undo or a redo.
 * @param {Pick<Fight, "roster" | "screen">} before
 * @param {boolean} isUndo It would also reach back past any fight that has begun since.
 * @returns {boolean} Whether the saved party has changed.
 */
export function carryOn(fight, before, isUndo) {
  const { carry, screen } = fight;
  if (carry.mode !== "saves") return false;
  const heroes = changedHeroes(fight, before);
  const hasNumbers =
    screen.ended !== before.screen.ended || JSON.stringify(screen.earned) !== JSON.stringify(before.screen.earned);
  const hasChanged = heroes.length > 0 || hasNumbers;
  if (!isCurrent(fight) || (isUndo && (recall(latestKey(fight)) ?? fight.id) !== fight.id)) {
    if (hasChanged) carry.mode = "asks";
    return false;
  }
  heroes.forEach(keepHero);
  if (hasNumbers) keepNumbers(fight);
  if (screen.has_begun || hasChanged) remember(latestKey(fight), fight.id);
  look(fight);
  return hasChanged;
}
