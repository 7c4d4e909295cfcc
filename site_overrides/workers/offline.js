/**
 * @file The service worker. Each build has a cache of its own, which only ever takes that build's files.
 * A newer build fills its cache in the background, and takes over when the reader accepts it.
 */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const ROOT = new URL("./", worker.location.href);
const FAMILY = `foefolio:${ROOT.pathname}:`;
const CACHE = FAMILY + SITE.build;
const PINNED = new Map(Object.entries({ ...SITE.shell, ...SITE.runtime }));
const BUILD_ID = "data/build.json";
const FILE_LIST = "data/files.json";
const SAVED_WHOLE = "data/saved-whole";
const AT_ONCE = 8;

/** @param {string} path */
const urlOf = (path) => new URL(path.split("/").map(encodeURIComponent).join("/"), ROOT).href;

/**
 * @param {string} address
 * @returns {string | null} The file that an address means, if it is under this site.
 */
function pathOf(address) {
  const url = new URL(address);
  if (url.origin !== ROOT.origin || !url.pathname.startsWith(ROOT.pathname)) return null;
  try {
    return decodeURIComponent(url.pathname.slice(ROOT.pathname.length)).replace(/(^|\/)$/, "$1index.html");
  } catch {
    return null;
  }
}

/**
 * @param {Response} response
 * @param {string} digest
 */
async function matches(response, digest) {
  const bytes = new Uint8Array(await crypto.subtle.digest("SHA-256", await response.clone().arrayBuffer()));
  return [...bytes]
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .join("")
    .startsWith(digest);
}

/** @param {string} path */
async function fresh(path) {
  const response = await fetch(urlOf(path), { cache: "no-cache" });
  if (!response.ok) throw new Error(`The server answered ${response.status} for ${path}.`);
  return response;
}

/** Whether the server still has this worker's build. */
async function isDeployed() {
  return (await (await fresh(BUILD_ID)).json()).build === SITE.build;
}

/**
 * @param {string} path
 * @param {Response} response
 */
async function store(path, response) {
  /* A page cannot be answered with a response that was redirected, as some hosts do from index.html. */
  const plain = response.redirected ? new Response(response.body, { headers: response.headers }) : response;
  await (await caches.open(CACHE)).put(urlOf(path), plain);
}

/** @param {string} path */
const stored = (path) => caches.match(urlOf(path), { cacheName: CACHE, ignoreVary: true });

/**
 * Keeps a response if it is sure to be this build's, and whole.
 * @param {string} path
 * @param {Response} response
 */
async function keep(path, response) {
  const digest = PINNED.get(path);
  if (response.status === 200 && (await (digest ? matches(response, digest) : isDeployed())))
    await store(path, response);
}

/**
 * Puts a file in this build's cache: from an earlier build's if it has not changed, else from the server.
 * @param {string} path
 * @param {string} digest
 */
async function save(path, digest) {
  if (await stored(path)) return;
  const earlier = await caches.match(urlOf(path), { ignoreVary: true });
  if (earlier && (await matches(earlier, digest))) return store(path, earlier);
  const response = await fresh(path);
  /* Some hosts add to the pages that they serve, so a page that differs is taken if the build is still this one. */
  if (!(await matches(response, digest)) && !(path.endsWith(".html") && (await isDeployed()))) {
    throw new Error(`${path} is damaged, or the site has just been updated.`);
  }
  await store(path, response);
}

/**
 * @param {[string, string][]} files Paths and digests.
 * @param {(path: string) => void} [onSaved]
 */
async function saveEach(files, onSaved) {
  const queue = [...files];
  async function work() {
    for (let next = queue.pop(); next; next = queue.pop()) {
      await save(...next).catch((error) => {
        queue.length = 0;
        throw error;
      });
      onSaved?.(next[0]);
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, work));
}

/** @returns {Promise<Map<string, [string, number]>>} Every file's digest and size. */
async function listFiles() {
  const list = await (await fresh(FILE_LIST)).json();
  if (list.build !== SITE.build) throw new Error("The site has been updated. Accept the update, and then save it.");
  return new Map(Object.entries(list.files));
}

/** @param {(bytes: number) => void} [onProgress] */
async function saveWhole(onProgress) {
  const files = await listFiles();
  let bytes = 0;
  await saveEach(
    [...files].map(([path, [digest]]) => [path, digest]),
    (path) => {
      bytes += files.get(path)?.[1] ?? 0;
      onProgress?.(bytes);
    },
  );
  await store(SAVED_WHOLE, new Response(JSON.stringify({ bytes })));
}

const earlierCaches = async () => (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);

/** Whatever worked offline before an update still does after it. */
async function install() {
  await saveEach(Object.entries(SITE.shell));
  const had = new Set();
  for (const name of await earlierCaches()) {
    for (const request of await (await caches.open(name)).keys()) had.add(pathOf(request.url));
  }
  if (had.has(SAVED_WHOLE)) return saveWhole();
  if (!had.size) return;
  const files = [...(await listFiles())].filter(([path]) => had.has(path) || path in SITE.runtime);
  await saveEach(files.map(([path, [digest]]) => [path, digest]));
}

/**
 * @param {FetchEvent} event
 * @param {string} path
 */
async function respond(event, path) {
  const saved = await stored(path);
  if (saved) return saved;
  try {
    const response = await fetch(event.request, PINNED.has(path) ? {} : { cache: "no-cache" });
    event.waitUntil(keep(path, response.clone()).catch(() => {}));
    return response;
  } catch (error) {
    if (event.request.mode !== "navigate") throw error;
    if (await stored(`${path}/index.html`)) return Response.redirect(urlOf(`${path}/`));
    const page = Object.keys(SITE.shell).find((name) => name.startsWith("offline")) ?? "";
    return Response.redirect(`${urlOf(page)}?missing=${encodeURIComponent(path.replace(/index\.html$/, ""))}`);
  }
}

/**
 * @param {{type: string, urls: string[]}} message
 * @param {MessagePort | undefined} port
 */
async function obey(message, port) {
  if (message.type === "take-over") return worker.skipWaiting();
  if (message.type === "keep-engine") return saveEach(Object.entries(SITE.runtime));
  if (message.type === "save-whole") {
    await saveWhole((bytes) => port?.postMessage({ bytes }));
    return port?.postMessage({ done: true });
  }
  for (const path of message.urls.map(pathOf)) {
    if (path && isKept(path) && !(await stored(path)))
      await keep(path, await fresh(path).catch(() => Response.error()));
  }
}

/** @param {string} path */
const isKept = (path) => ![BUILD_ID, FILE_LIST, "sw.js"].includes(path);

worker.addEventListener("install", (event) => event.waitUntil(install()));

worker.addEventListener("activate", (event) => {
  const tidy = async () => Promise.all((await earlierCaches()).map((name) => caches.delete(name)));
  event.waitUntil(tidy().then(() => worker.clients.claim()));
});

worker.addEventListener("fetch", (event) => {
  const path = pathOf(event.request.url);
  if (path && isKept(path) && event.request.method === "GET") event.respondWith(respond(event, path));
});

worker.addEventListener("message", (event) => {
  const [port] = event.ports;
  event.waitUntil(
    obey(event.data, port).catch((error) => port?.postMessage({ error: error.message, kind: error.name })),
  );
});
