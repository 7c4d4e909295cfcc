/** @file The forecast on an encounter's page, which has no place for it until it is asked for. */

import { make } from "../dom.js";
import { Forecast, styled } from "./element.js";

/** @type {WeakMap<Element, Forecast>} */
const opened = new WeakMap();

/**
 * @param {Element} numbers The encounter's, in its stat block.
 * @param {Promise<import("./sides.js").Subject>} coming It waits for the engine.
 */
export async function openUnder(numbers, coming) {
  const forecast = opened.get(numbers) ?? new Forecast();
  opened.set(numbers, forecast);
  const waiting = make("p", { class: "waiting" }, "Starting the rules engine…");
  const heading = make("h2", { class: "heading", tabindex: "-1" }, "Forecast");
  const section = make("section", { class: "panel forecast-section", "aria-label": "Forecast" }, heading, waiting);
  const holder = numbers.closest(".subject") ?? numbers;
  const arrival = Promise.all([coming, styled]);
  holder.parentElement?.querySelector(".forecast-section")?.remove();
  holder.after(section);
  heading.focus({ preventScroll: true });
  section.scrollIntoView();
  try {
    const [subject] = await arrival;
    waiting.replaceWith(forecast.about(subject));
  } catch (error) {
    section.remove();
    throw error;
  }
  forecast.start();
  /* The encounter's numbers may have come meanwhile, and moved it. */
  if (heading === document.activeElement) section.scrollIntoView();
  return forecast;
}
