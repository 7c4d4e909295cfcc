/** @file Who fights in a forecast: the foes that a page gives it, and the heroes that the GM picks. */

import { askPlan } from "../fights/budget.js";
import { withParty, withRoster } from "../fights/party.js";
import { partiesAndHeroes } from "../fights/party-panel.js";
import { loadJson } from "../site.js";

/**
 * @typedef {object} Subject What is forecast: a `plan`, a `state`, or with neither the one creature in the `cast`.
 * @property {string} game
 * @property {any[]} cast
 * @property {any} [plan]
 * @property {object} [state]
 */
/** @typedef {{party?: string, count?: number}} Picks A party is a route, or one of the three below. */
/** @typedef {import("../fights/forms.js").Field} Field */

const [OWN, SAMPLE, NOBODY] = [":own", ":sample", ":nobody"];

/**
 * @param {Subject} subject
 * @param {Picks} picks
 * @returns {Promise<Field[]>} What the GM can pick, with the values that now hold.
 */
export async function fieldsFor(subject, picks) {
  const { game, plan, state } = subject;
  if (state) return [];
  /* Without a connection, an encounter's own party can still play. */
  const loading = loadSample(game).catch((error) => (plan?.heroes ? null : Promise.reject(error)));
  const [sample, { parties }] = await Promise.all([loading, partiesAndHeroes(game)]);
  const own = parties.find(({ route }) => route === plan?.party_route);
  const choices = /** @type {[string, string][]} */ (
    [
      plan?.heroes && [OWN, own?.name ?? "This encounter's party"],
      sample && [SAMPLE, "The sample party"],
      ...parties.map((each) => each !== own && [each.route, each.name]),
      [NOBODY, "Nobody: only the foes' damage"],
    ].filter(Boolean)
  );
  const usual = plan?.heroes ? OWN : sample ? SAMPLE : NOBODY;
  const value = choices.some(([key]) => key === picks.party) ? picks.party : usual;
  const party = { name: "party", label: "Played by", type: "choice", value, choices };
  if (plan) return [party];
  const member = (await planOfOne(subject, picks.count)).groups?.[0].members[0];
  return member ? [party, { name: "count", label: "How many", value: member.count ?? 1, low: 1 }] : [party];
}

/**
 * @param {Subject} subject
 * @param {Picks} picks
 * @returns {Promise<{fight: object, sample: boolean}>} The request's fields.
 */
export async function sidesOf(subject, { party = "", count }) {
  const { game, cast, state } = subject;
  if (state) return { fight: { cast, state }, sample: false };
  const plan = subject.plan ?? (await planOfOne(subject, count));
  if (party === SAMPLE || party === NOBODY) {
    const { heroes, cast: sheets = [], party: numbers } = party === SAMPLE ? await loadSample(game) : {};
    const { party_route, party_id, ...foes } = plan;
    const fight = {
      plan: { ...foes, heroes, party: numbers ?? plan.party },
      cast: [...cast.filter(({ is_hero }) => !is_hero), ...sheets],
    };
    return { fight, sample: party === SAMPLE };
  }
  const played = party === OWN ? { plan, cast } : await withParty(game, { plan, cast }, party);
  return { fight: await withRoster(game, played), sample: false };
}

/** @param {string} game */
const loadSample = (game) => loadJson(`data/sample-parties/${game}.json`);

/**
 * Without a count, there are as many as the builder would add.
 * @param {Subject} subject
 * @param {number} [count]
 */
async function planOfOne({ game, cast }, count) {
  const creature = cast[0].route;
  if (count !== undefined) return { groups: [{ members: [{ creature, count }] }] };
  return (await askPlan(game, { plan: {}, cast }, { do: "add", creature })).plan;
}
