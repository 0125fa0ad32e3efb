// The board's page: draw everything from the store, and keep that up to date.

import { byId, h, show } from "./dom.js";
import { drawClock, drawHeader } from "./header.js";
import { loadIcons } from "./markup.js";
import { cancel, receive } from "./moves.js";
import { listen, SHUT_OUT } from "./server.js";
import { drawSheet } from "./sheet.js";
import { drawStage } from "./stage.js";
import { drawWith, isFetching, store, update } from "./store.js";
import { drawTabs } from "./tabs.js";

drawWith(() => {
  if (store.shutOut) {
    // What was on the screen is no longer this browser's to see.
    sessionStorage.clear();
    document.body.className = "plain";
    document.body.replaceChildren(
      h("main", {}, h("h1", {}, "This board is closed to you"), h("p", { role: "alert" }, store.shutOut)),
    );
    return;
  }
  show(byId("trouble"), [store.trouble]);
  if (!store.state) return;
  drawHeader();
  drawTabs();
  drawSheet();
  drawStage();
  for (const part of ["viewport", "panel"]) byId(part).setAttribute("aria-busy", String(isFetching()));
});

addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  if (store.inspected.length) update({ inspected: [] });
  else if (store.form) cancel();
});

setInterval(() => store.shutOut || drawClock(), 1000);

if (location.hash === "#replay") update({ step: 0 });

loadIcons().then(() => update());

listen(receive, (trouble) => {
  if (trouble?.status === SHUT_OUT) update({ shutOut: trouble.message });
  else if (trouble) update({ trouble: `${trouble.message} Reconnecting…` });
  // Whatever failed to load meanwhile is fetched again.
  else if (store.trouble) update({ trouble: "", version: store.version + 1 });
});
