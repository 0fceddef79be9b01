// Makes the server and the storage answer late, to show up tests that pass only if they win a race.

/** Runs in the page. @param {number} mostMs */
export function addLag(mostMs) {
  // Taken now, since a test may stop the page's clock.
  const { fetch, setTimeout } = window;
  const lag = () => new Promise((resolve) => setTimeout(resolve, Math.random() * mostMs));
  window.fetch = (...request) => fetch(...request).then((response) => lag().then(() => response));
  Object.defineProperty(IDBTransaction.prototype, "oncomplete", {
    set(listener) {
      this.addEventListener("complete", () => lag().then(listener));
    },
  });
}
