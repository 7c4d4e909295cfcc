/** @file Offers a creation to the site: on GitHub, which forks and opens the pull request, or as a file. */

import { html, nothing } from "../../vendor/lit-html.js";
import { tidyPath } from "../creations/carrying.js";
import { creation } from "../creations/store.js";
import { saveFile } from "../downloads.js";
import { typedIn } from "../fields.js";
import { digestOf, fromBase64 } from "../packing.js";
import { loadJson } from "../site.js";
import { ORIGINALS } from "./compiler.js";

const MAX_URL_BYTES = 8191;
const BY_LINES =
  "The file has more in it than this site shows, so change only these lines: − marks one to take out, and + one to add.";

const encoded = (/** @type {string} */ path) => path.split("/").map(encodeURIComponent).join("/");

/**
 * @param {{new: string, edit: string, folder: string}} github
 * @param {string} path From the content folder.
 * @param {string} text
 * @param {boolean} isChange
 * @returns {{url: string, paste: string}} `paste` says where the text goes, if the address cannot carry it.
 */
function proposalFor(github, path, text, isChange) {
  const file = encoded([github.folder, path].filter(Boolean).join("/"));
  if (isChange)
    return { url: `${github.edit}/${file}`, paste: "On GitHub, select all of the file's text and paste over it." };
  const empty = `${github.new}?filename=${file}`;
  const url = `${empty}&value=${encodeURIComponent(new TextDecoder().decode(new TextEncoder().encode(text)))}`;
  /* Whoever is signed out is sent to log in, at an address that has all of this one, encoded again. */
  const login = `https://github.com/login?${new URLSearchParams({ return_to: new URL(url).href })}`;
  return login.replaceAll("*", "%2A").length <= MAX_URL_BYTES
    ? { url, paste: "" }
    : { url: empty, paste: "It is too long for GitHub's address, so paste it into the empty file there." };
}

export class Proposing {
  /** A digest of the site's own text, for a change. */
  #published = "";
  /** @type {boolean | undefined} Whether the site lacks some of the file, which a whole text would then erase. */
  #isPart;
  /** The changed lines, and the text that they are of. */
  #changed = { text: "", lines: "" };

  /** @param {import("./bench.js").Bench} bench */
  constructor(bench) {
    this.bench = bench;
    this.session = bench.session;
    this.#compare().catch(() => {});
  }

  #stored = async () =>
    this.session.creation.replaces ? (await loadJson(ORIGINALS))[this.session.creation.replaces] : undefined;

  async #compare() {
    const stored = await this.#stored();
    if (stored) this.#published = digestOf(await this.session.compiler.ask("original", { stored }));
    this.#isPart = Boolean(stored?.part);
    this.session.onChange();
  }

  async #changedLines() {
    const { text } = this.session.creation;
    const lines = await this.session.compiler.ask("changed_lines", { text, stored: await this.#stored() });
    this.#changed = { text, lines };
    this.session.onChange();
    return lines;
  }

  async #download() {
    const { session } = this;
    await session.settled();
    const stored = await this.#stored();
    const name = session.shown?.path.split("/").at(-1) ?? "entry.yaml";
    if (stored?.part) return saveFile(`${name}.changes.txt`, new TextEncoder().encode(await this.#changedLines()));
    saveFile(name, fromBase64(await session.compiler.ask("file", { text: session.creation.text, stored })));
  }

  #cautions() {
    const { creation: made, shown, finished } = this.session;
    const needed = [...new Set(Object.values(finished?.uses ?? {}))].flatMap((id) => creation(id)?.name || []);
    return [
      !shown?.is_valid && "Mend its errors before you propose it.",
      shown?.is_valid && shown.problems.length > 0 && "The site's checks may refuse it for its warnings.",
      needed.length > 0 && `It names your ${needed.join(" and ")}, so propose that first.`,
      this.#published === digestOf(made.text) && "It does not differ from the site's yet.",
      this.#published &&
        made.original &&
        this.#published !== made.original &&
        "The site's entry has changed since you began, and this would undo that. Compare the two first.",
    ].filter(Boolean);
  }

  draw() {
    const { bench, session } = this;
    const { creation: made, shown, choices } = session;
    const { github, content } = bench.workshop.settings;
    const path = shown?.path ?? "";
    const isPart = Boolean(made.replaces && this.#isPart);
    const isStale = isPart && this.#changed.text !== made.text;
    if (isStale) this.#changedLines().catch(() => {});
    const isReady = shown?.is_valid && !isStale && !(made.replaces && this.#isPart === undefined);
    const proposal = github && isReady ? proposalFor(github, path, made.text, Boolean(made.replaces)) : null;
    const [offered, paste] = isPart ? [this.#changed.lines, BY_LINES] : [made.text, proposal?.paste];
    const move = (/** @type {Event} */ event) => session.move({ folder: tidyPath(typedIn(event)) });
    return html`<section class="panel" aria-labelledby="_propose"><h2 id="_propose">Propose it</h2>
      ${
        made.replaces
          ? nothing
          : html`<label class="field">Folder<input type="text" list="_folders" .value=${made.folder} @change=${move}></label>
        <datalist id="_folders">${choices.folders.map((folder) => html`<option value=${folder}></option>`)}</datalist>`
      }
      <p>It ${made.replaces ? "changes" : "goes in"} <code>${content}/${path}</code>.
        ${github ? "GitHub makes your fork and opens the pull request." : `Send ${isPart ? "these lines" : "the file"} to whoever keeps this site.`}</p>
      ${isPart && offered ? html`<pre aria-label="The changed lines">${offered}</pre>` : nothing}
      ${this.#cautions().map((each) => html`<p class="message warning">${each}</p>`)}
      <div class="actions">${
        proposal
          ? html`<a class="button primary" target="_blank" rel="noopener" href=${proposal.url}
          @click=${() => paste && bench.copy("propose", offered)}>${paste ? "Copy it and open GitHub" : "Propose on GitHub"}</a>`
          : nothing
      }
        <button type="button" class=${github ? "" : "primary"} @click=${() => bench.attempt(() => this.#download())}>Download the ${isPart ? "changed lines" : "file"}</button></div>
      ${paste ? html`<small>${paste}</small>` : nothing}${bench.copied("propose")}</section>`;
  }
}
