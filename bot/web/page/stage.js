// The stage: the picture that goes with the question, the whole board, or what has changed.

import { byId, h, show } from "./dom.js";
import { draftOf, placeOf } from "./moves.js";
import { eventList, inWords, sectionsOf } from "./parts.js";
import { pictureOf } from "./picture.js";
import { fetched, form, question, state, store, update } from "./store.js";
import { lights } from "./targets.js";
import { isClose, resetZoom, reveal, zoomBy } from "./zoom.js";

/** @import { Picture } from "./types.js" */

/** What the stage last showed, and which marks it has scrolled to. */
const seen = { subject: "", marks: "" };

export function boardPictures() {
  return fetched("board", "pictures", { at: "board" });
}

/** Those of the question on the sheet, with the draft drawn on them. */
export function questionPictures() {
  const [asked, shown] = [question(), form()];
  if (!asked || (asked.kind === "aside" && !shown)) return { answer: { pictures: [] }, waiting: false, refusal: "" };
  return fetched("question", "pictures", { at: "prompt", place: placeOf(asked), draft: shown && draftOf(shown) });
}

export function drawStage() {
  const own = store.step === null ? questionPictures() : null;
  const hasOwn = Boolean(own?.answer?.pictures.length);
  const isStillComing = Boolean(own?.waiting && !own.answer);
  const view = store.view === "question" && !hasOwn && !isStillComing ? "board" : store.view;
  const { answer, waiting } = picturesFor(view);
  const pictures = answer?.pictures ?? [];
  const isLive = store.step === null;
  const closeUps = isClose() && isLive ? fetched("close", "pictures", { at: "close" }).answer?.pictures[0] : undefined;
  const lit = isLive ? lights() : [];
  show(byId("canvas"), [
    isLive && view === "news" && h("section.words", {}, h("h2", {}, newsTitle()), eventList(state().recent)),
    ...pictures.map((picture) => pictureOf({ picture, lights: lit, closeUps })),
    inWords(pictures),
    isLive && view === "board" && answer && !pictures.length && h("div.words", {}, sectionsOf(state().board)),
  ]);
  show(byId("tools"), [zoomButtons(), isLive && viewButtons(view, hasOwn)]);
  if (!waiting) follow(view, pictures);
}

/** @param {typeof store.view} view */
function picturesFor(view) {
  if (store.step !== null) return fetched("replay", "replay", { step: store.step });
  if (view === "news") return fetched("news", "pictures", { at: "news" });
  return view === "question" ? questionPictures() : boardPictures();
}

function newsTitle() {
  return state().seats.some(({ mine }) => mine) ? "Since your last move" : "Lately";
}

/**
 * Start each new subject at its top, and bring into sight whatever has just been lit or pointed at.
 * @param {string} view
 * @param {Picture[]} pictures
 */
function follow(view, pictures) {
  const asked = view === "question" ? question() : undefined;
  const subject = JSON.stringify([view, asked && placeOf(asked), store.step === null, pictures.length]);
  if (subject !== seen.subject && !isClose()) resetZoom();
  const all = [...byId("canvas").querySelectorAll(".light")];
  const chosen = all.filter((mark) => mark.getAttribute("aria-pressed") === "true");
  const pointed = all.filter((mark) =>
    [store.pointedAt, store.inspected[0]].includes(mark.getAttribute("data-light") ?? ""),
  );
  const choices = store.form?.fields.filter(({ kind }) => kind === "choice").map(({ key }) => store.form?.values[key]);
  const marks = JSON.stringify([store.pointedAt, store.inspected, store.form?.action, choices, all.length > 0]);
  const wanted = [pointed, store.form?.wording ? chosen : [], all].find((some) => some.length) ?? [];
  if (subject !== seen.subject || marks !== seen.marks) reveal(wanted);
  Object.assign(seen, { subject, marks });
}

function zoomButtons() {
  return h(
    "div.cluster",
    { role: "group", "aria-label": "Zoom" },
    h("button", { "aria-label": "Zoom in", onclick: () => zoomBy(1.5) }, "+"),
    h("button", { "aria-label": "Zoom out", onclick: () => zoomBy(1 / 1.5) }, "−"),
  );
}

/**
 * @param {string} shown
 * @param {boolean} hasOwn
 */
function viewButtons(shown, hasOwn) {
  /**
   * @param {typeof store.view} view
   * @param {string} label
   */
  const choice = (view, label) =>
    h(
      "button",
      { "data-key": view, "aria-pressed": shown === view, onclick: () => update({ view, pointedAt: "" }) },
      label,
    );
  return h(
    "div.cluster",
    { role: "group", "aria-label": "What is shown" },
    hasOwn && choice("question", "This move"),
    choice("board", "Board"),
    state().recent.length > 0 && choice("news", "What's new"),
  );
}
