// Installs the site for use offline, and notices when a newer build waits to take over.

/** @param {(install: () => void) => void} onUpdate */
export async function watchUpdates(onUpdate) {
  const { serviceWorker } = navigator;
  const registration = await serviceWorker.register("service-worker.js");
  const look = () => {
    const { waiting, active } = registration;
    if (!waiting || !active) return;
    // A page must not mix the files of two builds, so every tab starts again. Its game is kept.
    serviceWorker.oncontrollerchange = () => location.reload();
    onUpdate(() => waiting.postMessage("take over"));
  };
  const follow = () => registration.installing?.addEventListener("statechange", look);
  registration.onupdatefound = follow;
  follow();
  look();
}
