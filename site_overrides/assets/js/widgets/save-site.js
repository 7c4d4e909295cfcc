/** @file Saves the whole site for offline use, with its size and progress. */

import { html, nothing, render } from "../../vendor/lit-html.js";
import { activeWorker, canWorkOffline } from "../offline.js";
import { fileUrl, loadJson, pageUrl, ROOT } from "../site.js";

const REASONS = new Map([
  ["TypeError", "The connection was lost."],
  ["QuotaExceededError", "This device has no room for it."],
]);

/** @param {number} bytes */
const megabytes = (bytes) => `${(bytes / 1e6).toFixed(1)} MB`;

class SaveSite extends HTMLElement {
  total = 0;
  /** @type {number | null} Bytes so far, while saving. */
  progress = null;
  saved = false;
  error = "";

  async connectedCallback() {
    this.replaceChildren();
    if (canWorkOffline) {
      const marker = await fetch(fileUrl("data/saved-whole"), { cache: "only-if-cached", mode: "same-origin" }).catch(
        () => null,
      );
      this.saved = Boolean(marker?.ok);
      this.total = (await (marker?.ok ? marker.json() : loadJson("data/build.json")).catch(() => ({ bytes: 0 }))).bytes;
    }
    this.draw();
  }

  async save() {
    this.progress = 0;
    this.error = "";
    this.draw();
    navigator.storage?.persist?.();
    const channel = new MessageChannel();
    channel.port1.onmessage = ({ data }) => {
      this.progress = data.bytes ?? null;
      this.saved = Boolean(data.done);
      this.error = REASONS.get(data.kind) ?? data.error ?? "";
      this.draw();
    };
    try {
      const worker = await activeWorker(await navigator.serviceWorker.register(new URL("sw.js", ROOT)));
      worker.postMessage({ type: "save-whole" }, [channel.port2]);
    } catch {
      channel.port2.postMessage({ error: "There is no connection, or this browser is set to store nothing." });
    }
  }

  draw() {
    const missing = new URLSearchParams(location.search).get("missing");
    render(
      html`${
        missing === null
          ? nothing
          : html`<p class="reminder">There is no connection, and that page has not been saved.
              <a href=${fileUrl(`./${missing}`)}>Try it again</a> or <a href=${pageUrl("")}>go to the home page</a>.</p>`
      }
      <div class="panel">${this.controls()}</div>`,
      this,
    );
  }

  controls() {
    if (!canWorkOffline)
      return html`<p>Offline use needs a built site that is served over HTTPS. It is off in a preview.</p>`;
    if (this.saved) {
      return html`<p class="verdict" role="status">The whole site is saved (${megabytes(this.total)}).</p>
        <p>Updates are saved too. To open it like an app, choose Install or Add to Home Screen in the browser's menu.</p>`;
    }
    if (this.progress !== null) {
      return html`<progress max=${this.total} value=${this.progress} aria-label="Saving"></progress>
        <p>Saved ${megabytes(this.progress)} of ${megabytes(this.total)}…</p>`;
    }
    return html`${this.error ? html`<p class="refusal" role="alert">The site was not fully saved. ${this.error}</p>` : nothing}
      <button type="button" class="primary" @click=${() => this.save()}>
        Save the whole site${this.total ? ` (${megabytes(this.total)})` : ""}</button>`;
  }
}

customElements.define("ff-save-site", SaveSite);
