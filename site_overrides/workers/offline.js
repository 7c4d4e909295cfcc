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
const STALL_MS = 20_000;
const NOT_SERVED = [400, 401, 403, 404, 405, 410, 451];
/* Pages cannot work without the pinned files of these kinds. */
const CODE = /\.(css|js|json|wasm|zip)$/;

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

/** @param {string} path An asset may come from the browser's cache, since its folder is named for its contents. */
async function fresh(path) {
  const response = await fetch(urlOf(path), {
    cache: PINNED.has(path) && path.startsWith("assets/") ? "default" : "no-cache",
  });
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

/** Downloads that stop together: when one fails, or when none has received anything for a while. */
class Downloads {
  #stopper = new AbortController();
  #timer = 0;

  /** @param {() => void} [onReceived] */
  constructor(onReceived) {
    this.onReceived = onReceived;
    this.signal = this.#stopper.signal;
  }

  /** Starts the wait for a stall afresh. */
  touch() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.stop(new Error("The connection has stalled.")), STALL_MS);
  }

  /** @param {unknown} reason */
  stop(reason) {
    this.#stopper.abort(reason);
  }

  /**
   * @param {string} path
   * @returns {Promise<Response | null>} The whole file, or null if the host does not serve it.
   */
  async get(path) {
    this.touch();
    const options = /** @type {RequestInit} */ ({ cache: "no-cache", signal: this.signal });
    /* A redirect to another host fails just as a lost connection does, unless its answer is left unread. */
    const response = await fetch(urlOf(path), options).catch(() => fetch(urlOf(path), { ...options, mode: "no-cors" }));
    if (response.type === "opaque" || NOT_SERVED.includes(response.status)) return null;
    if (!response.ok) throw new Error(`The server answered ${response.status} for ${path}.`);
    const reader = response.clone().body?.getReader();
    while (reader && !(await reader.read()).done) {
      this.touch();
      this.onReceived?.();
    }
    return response;
  }

  /** @param {string} path A JSON file that names the server's build, which must be this worker's. */
  async current(path) {
    const response = await this.get(path);
    if (!response) throw new Error(`The server does not have ${path}.`);
    const data = await response.json();
    if (data.build !== SITE.build) throw new Error("The site has been updated. Accept the update, and then save it.");
    return data;
  }
}

/**
 * Puts a file in this build's cache: from an earlier build's if it has not changed, else from the server.
 * @param {string} path
 * @param {string} digest
 * @param {Downloads} downloads
 * @returns {Promise<boolean>} False if the host does not serve it, and the site can do without it.
 */
async function save(path, digest, downloads) {
  if (await stored(path)) return true;
  const earlier = await caches.match(urlOf(path), { ignoreVary: true });
  const response = earlier && (await matches(earlier, digest)) ? earlier : await downloads.get(path);
  if (!response || !(await matches(response, digest))) {
    await downloads.current(BUILD_ID);
    if (PINNED.has(path) && CODE.test(path))
      throw new Error(`${path} is ${response ? "damaged" : "not on the server"}.`);
    /* Some hosts answer with a page in place of a file that they hide. Some add to pages, or compress pictures. */
    const type = response?.headers.get("Content-Type") ?? "";
    if (!response || (type.startsWith("text/html") && !path.endsWith(".html"))) return false;
    if (!/^(text\/html|image\/)/.test(type)) throw new Error(`${path} is damaged.`);
  }
  await store(path, response);
  return true;
}

/**
 * @param {[string, string][]} files Paths and digests.
 * @param {Downloads} [downloads]
 * @param {(path: string) => void} [onSaved]
 * @returns {Promise<string[]>} The files that the host does not serve.
 */
async function saveEach(files, downloads = new Downloads(), onSaved) {
  const queue = [...files];
  /** @type {string[]} */
  const unserved = [];
  async function work() {
    for (let next = queue.pop(); next && !downloads.signal.aborted; next = queue.pop()) {
      downloads.touch();
      if (await save(...next, downloads)) onSaved?.(next[0]);
      else unserved.push(next[0]);
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, () => work().catch((error) => downloads.stop(error))));
  downloads.signal.throwIfAborted();
  return unserved.sort();
}

/**
 * @param {Downloads} downloads
 * @returns {Promise<Map<string, [string, number]>>} Every file's digest and size.
 */
const listFiles = async (downloads) => new Map(Object.entries((await downloads.current(FILE_LIST)).files));

/** @param {(bytes: number) => void} [onProgress] Also called while a large file is arriving. */
async function saveWhole(onProgress) {
  let bytes = 0;
  const downloads = new Downloads(() => onProgress?.(bytes));
  const files = await listFiles(downloads);
  const unserved = await saveEach(
    [...files].map(([path, [digest]]) => [path, digest]),
    downloads,
    (path) => {
      bytes += files.get(path)?.[1] ?? 0;
      onProgress?.(bytes);
    },
  );
  await store(SAVED_WHOLE, new Response(JSON.stringify({ bytes, unserved })));
  return { bytes, unserved };
}

const earlierCaches = async () => (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);

/** @param {string} path */
const inAnyBuild = (path) => path.replace(/^assets\/[0-9a-f]{10}\//, "assets/*/");

/** Whatever worked offline before an update still does after it. */
async function install() {
  await saveEach(Object.entries(SITE.shell));
  const had = new Set();
  for (const name of await earlierCaches()) {
    for (const request of await (await caches.open(name)).keys()) had.add(inAnyBuild(pathOf(request.url) ?? ""));
  }
  if (had.has(SAVED_WHOLE)) return saveWhole();
  if (!had.size) return;
  const hadEngine = [...had].some((path) => path.endsWith(".wasm"));
  const files = [...(await listFiles(new Downloads()))].filter(
    ([path]) => had.has(inAnyBuild(path)) || (hadEngine && path in SITE.runtime),
  );
  await saveEach(files.map(([path, [digest]]) => [path, digest]));
}

/**
 * @param {FetchEvent} event
 * @param {string} path
 */
async function respond(event, path) {
  const saved = await stored(path);
  if (saved) return saved;
  if (path === SAVED_WHOLE) return new Response(null, { status: 404 });
  try {
    const response = await fetch(event.request, PINNED.has(path) ? {} : { cache: "no-cache" });
    event.waitUntil(keep(path, response.clone()).catch(() => {}));
    return response;
  } catch (error) {
    const scaled = await stored(`data/pictures/${path}.webp`);
    if (scaled) return scaled;
    if (event.request.mode !== "navigate") throw error;
    const { search, hash } = new URL(event.request.url);
    if (await stored(`${path}/index.html`)) return Response.redirect(urlOf(`${path}/`) + search + hash);
    const page = Object.keys(SITE.shell).find((name) => name.startsWith("offline")) ?? "";
    const link = new URLSearchParams({ missing: path.replace(/index\.html$/, ""), ...(search && { query: search }) });
    return Response.redirect(`${urlOf(page)}?${link}${hash}`);
  }
}

/**
 * @param {{type: string, urls: string[]}} message
 * @param {MessagePort | undefined} port
 */
async function obey(message, port) {
  if (message.type === "take-over") return worker.skipWaiting();
  if (message.type === "keep-engine") return saveEach(Object.entries(SITE.runtime));
  if (message.type === "stay-awake") return;
  if (message.type === "save-whole")
    return port?.postMessage({ done: await saveWhole((bytes) => port?.postMessage({ bytes })) });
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
  const { url, method, cache } = event.request;
  const path = pathOf(url);
  /* python-loader.js says why it asks for the browser's own copy. */
  if (cache === "only-if-cached" && url.endsWith(".wasm")) return;
  if (path && isKept(path) && method === "GET") event.respondWith(respond(event, path));
});

worker.addEventListener("message", (event) => {
  const [port] = event.ports;
  event.waitUntil(
    obey(event.data, port).catch((error) => port?.postMessage({ error: error.message, kind: error.name })),
  );
});
