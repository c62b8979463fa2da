// Installs worker.js, which keeps the page for use with no network, and watches for a new release.

/** @param {() => void} onUpdate Called once a reload would bring a newer page. */
export function keepOffline(onUpdate) {
  // A page that is not served over HTTPS can have no worker.
  const workers = navigator.serviceWorker;
  if (!workers) return;
  let installed = workers.controller !== null;
  workers.addEventListener("controllerchange", () => {
    if (installed) onUpdate();
    installed = true;
  });
  async function check() {
    if (document.hidden) return;
    try {
      await (await workers.register("worker.js")).update();
    } catch {
      // There is no network, or the browser allows no workers. The page plays on as it is.
    }
  }
  // An installed page may stay open for weeks without a reload.
  document.addEventListener("visibilitychange", check);
  addEventListener("online", check);
  void check();
}
