// All that the page knows and is showing. Everything on the screen is drawn from this.

import { call, refusalOf } from "./server.js";

/** @import { Answers, Form, Place, State } from "./types.js" */

export const store = {
  /** @type {State | null} */
  state: null,
  /** Grows with each new state, so that what was fetched for the last is fetched again. */
  version: 0,
  /** How far the server's clock is ahead of this one, in seconds. */
  skew: 0,
  trouble: "",
  shutOut: "",

  tab: "map",
  /** @type {"question" | "board" | "news"} */
  view: "question",
  folded: false,
  /** The ref that the log has pointed at. */
  pointedAt: "",
  /** The refs of what was last tapped, if the sheet is showing it. @type {string[]} */
  inspected: [],
  /** The region that the Players tab shows. */
  region: "",
  query: "",
  logPages: 1,
  /** The step that a replay is at. @type {number | null} */
  step: null,

  /** The question that the player has turned to, if not the most pressing. @type {Place | null} */
  place: null,
  /** The half-made move. @type {Form | null} */
  form: null,
  /** What else a typed line may have meant. @type {Form[]} */
  rivals: [],
  typed: "",
  hintRead: "",
  /** @type {string[]} */
  done: [],
  note: "",
  /** A move is on its way, or the controls have only just changed under the player's finger. */
  busy: false,
  /** The server has yet to answer the last edit. */
  filling: false,
};

let draw = () => {};
let isDue = false;

/** @param {() => void} drawing */
export function drawWith(drawing) {
  draw = drawing;
}

/** @param {Partial<typeof store>} changes */
export function update(changes = {}) {
  Object.assign(store, changes);
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    draw();
  });
}

/** In a run of others' moves, a part of the page is fetched no more often than this. */
const REST_MS = 500;

/** @typedef {{ asked: string, version: number, at: number, waiting: boolean }} Asking */
/** @type {Map<string, Asking & { subject: string, answer?: unknown, refusal: string }>} */
const slots = new Map();

/**
 * The latest answer for a part of the page, which is fetched again if it is out of date. Until that arrives the
 * last one stands, so long as it is of the same `subject`.
 * @template {keyof Answers} Name
 * @param {string} part
 * @param {Name} name
 * @param {object} body
 * @returns {{ answer: Answers[Name] | undefined, refusal: string, waiting: boolean }}
 */
export function fetched(part, name, body, subject = "") {
  const asked = JSON.stringify(body);
  const slot = slots.get(part) ?? { asked: "", version: 0, at: 0, waiting: false, subject, refusal: "" };
  slots.set(part, slot);
  if ((slot.asked !== asked || slot.version !== store.version) && !slot.waiting) {
    const rest = slot.asked === asked && !store.busy ? slot.at + REST_MS - performance.now() : 0;
    slot.waiting = true;
    new Promise((resume) => (rest > 0 ? setTimeout(resume, rest) : resume(0)))
      .then(() => {
        Object.assign(slot, { asked, version: store.version });
        return call(name, body);
      })
      .then(
        (answer) => Object.assign(slot, { answer, subject, refusal: "" }),
        (error) => Object.assign(slot, { answer: undefined, subject, refusal: refusalOf(error).message }),
      )
      .finally(() => {
        Object.assign(slot, { waiting: false, at: performance.now() });
        update();
      });
  }
  const answer = /** @type {Answers[Name] | undefined} */ (slot.subject === subject ? slot.answer : undefined);
  return { answer, refusal: slot.waiting ? "" : slot.refusal, waiting: slot.waiting };
}

export function isFetching() {
  return [...slots.values()].some(({ waiting }) => waiting);
}

export function state() {
  if (!store.state) throw new Error("Nothing is drawn before the first state.");
  return store.state;
}

/** @param {Place | null} place */
export function questionAt(place) {
  return state().questions.find((question) => question.seat === place?.seat && question.prompt === place?.prompt);
}

/** The question that the sheet shows. */
export function question() {
  const pressing = state().questions.find(({ kind }) => kind === "awaited" || kind === "answered");
  const asked = questionAt(store.form ?? store.place) ?? pressing;
  if (asked?.kind !== "ahead") return asked;
  // The state has only its title.
  return fetched("plan", "plan", { seat: asked.seat, prompt: asked.prompt }, String(asked.seat)).answer ?? asked;
}

/** The form that the sheet shows: the player's own draft, or else the one that its question lays out. */
export function form() {
  return store.form ?? question()?.lead ?? null;
}
