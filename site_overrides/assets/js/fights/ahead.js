/** @file Fetches what the tracker needs for an encounter's first screen, while its other scripts still load. */

import { loadFirstAnswers } from "../known.js";
import { loadJson, ownIdOf } from "../site.js";

const route = new URLSearchParams(location.search).get("start");
const sheetAt = (/** @type {string} */ at) => loadJson(`data/sheets/${at}.json`);

if (route && !ownIdOf(route) && !route.includes("..")) {
  loadFirstAnswers(route);
  /* The tracker asks for these again, and reports any failure. */
  sheetAt(route)
    .then(({ plan }) => plan.party_route && sheetAt(plan.party_route))
    .catch(() => {});
}
