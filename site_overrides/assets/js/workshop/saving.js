/** @file A button on an entry's page that saves it in one of its game's formats. The compiler makes the file. */

import { saveFile } from "../downloads.js";
import { dismiss, notify } from "../notices.js";
import { reasonOf } from "../site.js";
import { withCompiler } from "./on-demand.js";

const NOTICE = "saving";

let isSaving = false;

/** @param {HTMLElement} button `data-adjusted-by` lists the parameters of the address that change the entry. */
export async function saveEntry(button) {
  if (isSaving) return;
  isSaving = true;
  dismiss(NOTICE);
  const { saveAs: format, route, adjustedBy = "" } = button.dataset;
  const query = [...new URLSearchParams(location.search)];
  const fields = Object.fromEntries(query.filter(([name]) => adjustedBy.split(" ").includes(name)));
  try {
    const { name, text } = await withCompiler("Making the file. The first time takes longest.", (compiler) =>
      compiler.ask("export_published", { route, format, fields }),
    );
    saveFile(name, text);
  } catch (error) {
    notify(NOTICE, `The file could not be made. ${reasonOf(error)}`, {
      action: ["Try again", () => saveEntry(button)],
    });
  }
  isSaving = false;
}
