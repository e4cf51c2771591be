import { signal } from "@preact/signals";

/** Set on a phone whose browser trusts the certificate; others refuse a service worker. */
export const worker = signal<ServiceWorkerRegistration | undefined>(undefined);

export async function startServiceWorker(): Promise<void> {
  try {
    await navigator.serviceWorker.register("/service-worker.js");
    worker.value = await navigator.serviceWorker.ready;
  } catch (error) {
    console.info("This browser allows no service worker here, and so no notifications.", error);
  }
}
