// Loads the game, and says so if it cannot be loaded or stops. It imports nothing that could fail.

const [status, message, reload] = ["status", "message", "reload"].map((id) =>
  document.getElementById(id),
);

/** @param {string} text */
function report(text) {
  message?.replaceChildren(text);
  status?.removeAttribute("hidden");
  reload?.removeAttribute("hidden");
  reload?.focus();
}

reload?.addEventListener("click", () => location.reload());
addEventListener("error", () =>
  report("Tilekeep has stopped. Reload to go on from your last move."),
);

if (typeof WebAssembly === "undefined") {
  report("Tilekeep needs WebAssembly, which this browser lacks or has turned off.");
} else {
  import("./page.js").then(
    () => status?.setAttribute("hidden", ""),
    (error) => report(`Tilekeep could not be downloaded. Check the connection. (${error})`),
  );
}
