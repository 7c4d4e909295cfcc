/** @file The page's side of the service worker: what to keep, and offering an update. */

import { engineRested, isEngineStarting } from "./engine.js";
import { notify } from "./notices.js";
import { ROOT } from "./site.js";

const ENGINE_FIRST_MS = 6000;

export const canWorkOffline =
  "serviceWorker" in navigator && !document.documentElement.matches("[data-preview], [data-guest]");

export async function keepOffline() {
  if (!canWorkOffline) return;
  /* Filling the cache would slow the engine's start and first answers, or the workshop's start. */
  if (isEngineStarting() || document.querySelector("ff-workshop"))
    await Promise.race([engineRested, new Promise((resolve) => setTimeout(resolve, ENGINE_FIRST_MS))]);
  const workers = navigator.serviceWorker;
  const registration = await workers
    .register(new URL("sw.js", ROOT))
    .catch(() => workers.getRegistration(ROOT).catch(() => {}));
  if (!registration) return;

  const offer = () => registration.waiting && registration.active && offerUpdate(registration);
  const follow = () => registration.installing?.addEventListener("statechange", offer);
  registration.addEventListener("updatefound", follow);
  follow();
  offer();
  const check = () => document.hidden || registration.update().catch(() => {});
  document.addEventListener("visibilitychange", check);
  if (registration.active) check();

  /* A first page is loaded before the worker can see it. */
  const worker = await activeWorker(registration).catch(() => null);
  if (!worker) return;
  const urls = [location.href, ...performance.getEntriesByType("resource").map((entry) => entry.name)];
  worker.postMessage({ type: "keep", urls });
  await engineRested;
  worker.postMessage({ type: "keep-engine" });
}

/**
 * This site's own worker. `serviceWorker.ready` may be that of another site further up the path.
 * @param {ServiceWorkerRegistration} registration
 * @returns {Promise<ServiceWorker>}
 */
export function activeWorker(registration) {
  const worker = registration.active ?? registration.waiting ?? registration.installing;
  return new Promise((resolve, reject) => {
    function settle() {
      if (!worker || worker.state === "redundant") reject(new Error("The service worker could not be installed."));
      else if (worker.state === "activated") resolve(worker);
    }
    worker?.addEventListener("statechange", settle);
    settle();
  });
}

/** @param {ServiceWorkerRegistration} registration */
function offerUpdate(registration) {
  function update() {
    if (!registration.waiting) return location.reload();
    navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
    registration.waiting.postMessage({ type: "take-over" });
  }
  notify("update", "A newer version of this site is ready.", { action: ["Update", update] });
}
