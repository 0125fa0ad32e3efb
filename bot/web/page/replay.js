// The sheet that steps through a finished game.

import { h, valueIn } from "./dom.js";
import { capitalised } from "./markup.js";
import { eventList } from "./parts.js";
import { fetched, store, update } from "./store.js";

export function replayControls() {
  const step = store.step ?? 0;
  const { answer, refusal } = fetched("replay", "replay", { step });
  const leave = h("button.move.quiet", { onclick: () => update({ step: null }) }, "Leave");
  if (!answer)
    return { title: "Replay", body: [refusal && h("p.note", {}, refusal)], foot: [h("div.buttons", {}, leave)] };
  const last = answer.steps - 1;
  const go = (/** @type {number} */ to) => update({ step: Math.min(last, Math.max(0, to)) });
  const jump = (/** @type {Event} */ event) => go(Number(valueIn(event)));
  const present = answer.stages.findLast((stage) => stage.step <= step);
  const stages = answer.stages.map(({ name, step: value }) => h("option", { value }, capitalised(name)));
  const unkept = answer.pictures.length
    ? "The board after this move was not kept. This is the last that was."
    : "No board is stored for this move.";
  return {
    title: `Replay: ${answer.step + 1} of ${answer.steps}`,
    body: [h("div.told", { role: "status" }, eventList(answer.events), !answer.exact && h("p.quiet", {}, unkept))],
    foot: [
      h(
        "div.number",
        {},
        stages.length > 0 &&
          h("select", { "aria-label": "Go to", ".value": present?.step ?? 0, onchange: jump }, stages),
        h("input", { type: "range", min: 0, max: last, "aria-label": "Move", ".value": step, oninput: jump }),
      ),
      h(
        "div.buttons",
        {},
        leave,
        h(
          "button.move",
          { "data-key": "previous", "aria-disabled": step === 0, onclick: () => go(step - 1) },
          "← Previous",
        ),
        h(
          "button.move.main",
          { "data-key": "next", "aria-disabled": step === last, onclick: () => go(step + 1) },
          "Next →",
        ),
      ),
    ],
  };
}
