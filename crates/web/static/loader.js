// Loads the app while showing how far that has come, and says so if it cannot run.

const progress = /** @type {HTMLProgressElement} */ (document.getElementById("progress"));

/**
 * @param {string} message
 * @param {unknown} cause
 */
function fail(message, cause) {
  progress.hidden = true;
  document.title = "Stopped - fourfive";
  document.getElementById("cover")?.removeAttribute("hidden");
  document.getElementById("message")?.replaceChildren(message);
  document.getElementById("detail")?.replaceChildren(String(cause));
}

// The app takes this over once it runs. A study has its own theme, which is not known yet.
function showPlayersTheme() {
  try {
    const saved = localStorage.getItem("fourfive/appearance.toml") ?? "";
    if (saved.includes('theme = "light"') && !/[?&]study=/i.test(location.search)) {
      document.documentElement.dataset.theme = "light";
    }
  } catch {
    // A browser that allows no storage has saved no theme.
  }
}

function hasWebGl() {
  const canvas = document.createElement("canvas");
  return Boolean(canvas.getContext("webgl2") ?? canvas.getContext("webgl"));
}

async function download() {
  const response = await fetch("page_bg.wasm");
  if (!response.ok || !response.body) {
    throw new Error(`page_bg.wasm: status ${response.status}`);
  }
  const counter = new TransformStream({
    transform(chunk, stream) {
      progress.value += chunk.length;
      stream.enqueue(chunk);
    },
  });
  // Not every host knows this type, and without it the browser compiles only after the download.
  const headers = { "Content-Type": "application/wasm" };
  return new Response(response.body.pipeThrough(counter), { headers });
}

// Device emulation in Chromium reports a size in device pixels that ignores the emulated ratio,
// and taps would then miss. Without that size, eframe works it out from the ratio.
function distrustEmulatedPixels() {
  return new Promise((done) => {
    const observer = new ResizeObserver(([entry]) => {
      const told = entry.devicePixelContentBoxSize?.[0].inlineSize;
      if (Math.abs(told - entry.contentRect.width * devicePixelRatio) > 2) {
        Reflect.deleteProperty(ResizeObserverEntry.prototype, "devicePixelContentBoxSize");
      }
      done(observer.disconnect());
    });
    observer.observe(document.documentElement);
  });
}

async function start() {
  showPlayersTheme();
  if (typeof WebAssembly !== "object") {
    fail("This page needs WebAssembly, which is missing or turned off. Try another browser.", "");
  } else if (!hasWebGl()) {
    fail("This page needs WebGL, which is missing or turned off. Try another browser.", "");
  } else {
    const loading = [import("./page.js"), download(), distrustEmulatedPixels()];
    const [page, module] = await Promise.all(loading);
    await page.default({ module_or_path: module });
  }
}

// The app sends this when it cannot go on.
addEventListener("fourfive-failed", (event) => {
  const cause = /** @type {CustomEvent<string>} */ (event).detail;
  fail("Something went wrong, and fourfive has stopped. Reload the page to go on.", cause);
});

start().catch((cause) => {
  fail("fourfive could not be loaded. Check your connection, and reload the page.", cause);
});
