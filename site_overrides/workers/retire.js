/** @file Replaces a built site's service worker while `foefolio serve` uses its address. */

const retiring = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

retiring.addEventListener("install", () => retiring.skipWaiting());
retiring.addEventListener("activate", async () => {
  await retiring.registration.unregister();
  for (const page of await retiring.clients.matchAll({ type: "window" })) page.navigate(page.url);
});
