// The head of the page: whose move it is, the clock and the seats.

import { byId, h, show } from "./dom.js";
import { capitalised, icon, plain } from "./markup.js";
import { timeLeft } from "./parts.js";
import { question, state, store, update } from "./store.js";
import { openTab } from "./tabs.js";

export function drawHeader() {
  const { title, stage, seats, waiting, home, questions } = state();
  const mine = questions.find(({ kind }) => kind === "awaited");
  const heading = mine ? "Your move" : headline();
  document.title = `${mine ? "● " : ""}${heading} · ${title}`;
  show(byId("status"), [
    home && h("a.home", { href: "/", "aria-label": "All games" }, "←"),
    h("h1", {}, heading),
    h("p.quiet", {}, capitalised(stage.replace(", ", " · "))),
  ]);
  drawClock();
  const chips = seats.map((seat, number) => {
    const isAwaited = waiting.some((open) => open.seats.includes(number));
    const label = [seat.name, seat.mine && "you", seat.score && `score ${seat.score}`, isAwaited && "to move"];
    const onclick = () => {
      update({ region: state().regions.find(({ ref }) => ref === `seat:${number}`)?.value ?? "" });
      openTab("players");
    };
    return h(
      "button.chip",
      {
        class: `${seat.mine ? "mine" : ""} ${isAwaited ? "awaited" : ""}`,
        "aria-label": label.filter(Boolean).join(", "),
        onclick,
      },
      icon(seat.emblem),
      h("bdi", {}, seat.name),
      seat.score && h("b", {}, seat.score),
    );
  });
  show(byId("seats"), chips);
  show(byId("spoken"), [plain(mine ? `Your move: ${mine.title}.` : (state().recent.at(-1) ?? ""))]);
}

export function drawClock() {
  const due = store.state && (question()?.due ?? state().waiting.find((open) => open.due)?.due);
  show(byId("clock"), [due ? timeLeft(due) : ""]);
}

function headline() {
  const { status, seats } = state();
  if (status !== "running") return status === "paused" ? "Paused" : "Game over";
  return seats.some(({ mine }) => mine) ? "Waiting" : "Watching";
}
