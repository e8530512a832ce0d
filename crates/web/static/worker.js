// Runs the Gomoku engine. For each request it posts the replies, or null if it fails.

import load, { answer } from "./engine.js";

const loaded = load();

onmessage = async (event) => {
  try {
    await loaded;
    answer(event.data, (/** @type {string} */ reply) => postMessage(reply));
  } catch (cause) {
    console.error(cause);
    postMessage(null);
  }
};
