/** @file The tracker's pages that need the engine. They load beside it, after the fight has been drawn. */

import { html } from "../../vendor/lit-html.js";
import { Forecast } from "../forecast/element.js";
import { More } from "./more.js";
import { PartyPage } from "./party-page.js";
import { Posting } from "./posting.js";

export class Pages {
  forecast = new Forecast();

  /** @param {import("./tracker.js").Tracker} tracker */
  constructor(tracker) {
    this.party = new PartyPage(tracker);
    this.post = new Posting(tracker);
    this.more = new More(tracker);
    this.party.listen().then(() => tracker.fight && tracker.draw());
  }

  /** A step has been taken or undone. */
  reset() {
    this.post.reset();
    this.more.reset();
  }

  /**
   * @param {"party" | "forecast" | "post" | "more"} page
   * @param {import("./fight.js").Fight} fight
   */
  draw(page, fight) {
    if (page !== "forecast") return this[page].draw(fight);
    const { game, cast, entries, at } = fight;
    return html`<h2 class="unseen">Forecast</h2>${this.forecast.about({ game, cast, state: entries[at].state })}`;
  }
}
