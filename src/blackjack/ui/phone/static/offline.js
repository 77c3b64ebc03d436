/**
 * The service worker. It stores one whole version of the app, and answers only from that.
 *
 * The build puts `VERSION` and `FILES` before this: each file's path, with its checksum. A host
 * that is half way through an update fails the checksums, and the version in use stays.
 */

const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const OURS = `${scope.registration.scope} `;
const CACHE = OURS + VERSION;

/** The paths that are not stored, as after a download that broke off, or a browser's clearing. */
async function missing() {
  const stored = await (await caches.open(CACHE)).keys();
  const addresses = new Set(stored.map((request) => request.url));
  return Object.keys(FILES).filter(
    (path) => !addresses.has(new URL(path, scope.location.href).href),
  );
}

async function store() {
  const cache = await caches.open(CACHE);
  const storing = (await missing()).map(async (path) => {
    // A folder is named for what is in it, so a copy from the last version will do.
    const kept = path.includes("/") && (await caches.match(path));
    const asked = { integrity: FILES[path], cache: /** @type {const} */ ("no-cache") };
    const response = kept || (await fetch(path === "index.html" ? "./" : path, asked));
    if (!response.ok) throw new Error(`${path} gave ${response.status}`);
    await cache.put(path, response);
  });
  await Promise.all(storing);
}

/** @type {Promise<unknown> | undefined} */
let mending;

/** @param {MessagePort} port It is told whether all is stored, and told again after mending. */
async function sayIfWhole(port) {
  const isWhole = async () => (await missing().catch(() => [""])).length === 0;
  if (!(await isWhole())) {
    port.postMessage(false);
    mending ??= store().catch(() => {});
    await mending;
    mending = undefined;
  }
  port.postMessage(await isWhole());
}

async function takeOver() {
  for (const name of await caches.keys()) {
    if (name.startsWith(OURS) && name !== CACHE) await caches.delete(name);
  }
  await scope.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const isTheApp = request.url.split(/[?#]/)[0] === scope.registration.scope;
  const stored = { cacheName: CACHE, ignoreSearch: true, ignoreVary: true };
  return (await caches.match(isTheApp ? "index.html" : request, stored)) ?? fetch(request);
}

scope.addEventListener("install", (event) => event.waitUntil(store()));
scope.addEventListener("activate", (event) => event.waitUntil(takeOver()));
scope.addEventListener("message", (event) => {
  const [port] = event.ports;
  event.waitUntil(port ? sayIfWhole(port) : scope.skipWaiting());
});
scope.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
