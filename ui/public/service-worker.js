// For phones: it opens notifications, and stands in for the page while the computer is away. It stores nothing.

const WAIT_MILLISECONDS = 10_000;
/** What Tailscale answers when nothing is behind it. */
const BAD_GATEWAY = 502;

const NOT_REACHABLE = `<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta http-equiv="refresh" content="3">
<title>Nudge</title>
<main style="max-width: 420px; margin: 30vh auto 0; padding: 0 16px; font: 1rem/1.5 system-ui">
  <h1 style="font-size: 1.25rem">Paired, not reachable</h1>
  <p>Check that your computer is awake, and that “Use on my phone” is on. This page reconnects by itself.</p>
</main>
</html>`;

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("fetch", (event) => {
  if (event.request.destination === "document") event.respondWith(pageOrStandIn(event.request));
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(show(event.notification.data));
});

async function pageOrStandIn(request) {
  const page = await fetch(request, { signal: AbortSignal.timeout(WAIT_MILLISECONDS) }).catch(() => undefined);
  if (page && page.status !== BAD_GATEWAY) return page;
  return new Response(NOT_REACHABLE, { headers: { "content-type": "text/html; charset=utf-8" } });
}

async function show(path) {
  const [open] = await self.clients.matchAll({ type: "window" });
  return open ? (await open.focus()).navigate(path) : self.clients.openWindow(path);
}
