/** @file Works the Pin button on an entry's page. */

import { make } from "./dom.js";
import { onPinsChanged, pins, togglePin } from "./pins.js";
import { pageUrl } from "./site.js";

for (const button of document.querySelectorAll("button[data-pin]")) {
  const route = button.getAttribute("data-pin") ?? "";
  const compare = make("a", { class: "button quiet", href: pageUrl("compare") });
  const show = () => {
    button.setAttribute("aria-pressed", String(pins().includes(route)));
    compare.textContent = `Compare ${pins().length}`;
    compare.hidden = pins().length < 2;
  };
  button.before(compare);
  button.addEventListener("click", () => togglePin(route));
  onPinsChanged(show);
  show();
}
