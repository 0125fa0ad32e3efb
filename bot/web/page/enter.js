// Exchanging a link for a cookie. The secret is after the #, which a browser never puts in a request.

import { byId } from "./dom.js";
import { call, refusalOf } from "./server.js";

async function enter() {
  const secret = location.hash.slice(1);
  if (!secret) return;
  byId("message").textContent = "Opening your board…";
  try {
    location.replace((await call("enter", { secret })).path);
  } catch (error) {
    const refusal = refusalOf(error);
    if (refusal.status) history.replaceState(null, "", "/");
    byId("message").textContent = refusal.message;
  }
}

addEventListener("hashchange", enter);
enter();
