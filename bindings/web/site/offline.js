// The service worker, which keeps the site's files so that it works offline.
//
// A new release takes over when every tab of the old one is closed, so a page never mixes their files.

/** `.ci/site` fills this in. */
const RELEASE = { checksum: "", files: ["./"] };

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** Other sites may share the host, so caches are named after the path too. */
const PREFIX = `supertoe ${worker.registration.scope} `;
const CACHE = PREFIX + RELEASE.checksum;

async function keepFiles() {
  const cache = await caches.open(CACHE);
  await cache.addAll(RELEASE.files.map((file) => new Request(file, { cache: "no-cache" })));
}

async function takeOver() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  return (await caches.match(request, { cacheName: CACHE, ignoreSearch: true })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(keepFiles()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
