// Putting a move together and sending it, and keeping it through whatever the table does meanwhile.

import { capitalised } from "./markup.js";
import { call, refusalOf, SHUT_OUT } from "./server.js";
import { form, question, questionAt, state, store, update } from "./store.js";

/** @import { Draft, Form, Outcome, Place, Question, Shortcut, Update, Value, Values } from "./types.js" */

const AHEAD = -2;
const SETTLING_MS = 250;
const KEPT = `draft ${location.pathname}`;

let latestAt = 0;
let edits = 0;
let sending = false;
/** The form being brought up to date with the last edit. */
let filling = Promise.resolve();
/** A move that got no answer. Sent again it has the same key, so it cannot be made twice. */
let unanswered = { move: "", key: "" };
let settledAt = 0;

/** @param {Update} fresh */
export function receive({ at, state: fresh }) {
  if (at < latestAt) return;
  latestAt = at;
  store.skew = at - Date.now() / 1000;
  if (JSON.stringify(fresh) === JSON.stringify(store.state)) return;
  const isFirst = !store.state;
  const before = store.state && question();
  update({ state: fresh, version: store.version + 1 });
  if (isFirst) store.form = JSON.parse(sessionStorage.getItem(KEPT) ?? "null");
  if (!questionAt(store.place)) store.place = null;
  if (!sending) carryDraft(before?.title);
  const now = question();
  if (now?.prompt === before?.prompt && now?.seat === before?.seat) return;
  update({ inspected: [], view: "question", pointedAt: "", folded: false });
  if (!isFirst) settle();
}

/** @param {Place | null} place */
export function turnTo(place) {
  keep(null);
  update({ place: place && placeOf(place), inspected: [], note: "", done: [], view: "question", folded: false });
}

export function cancel() {
  keep(null);
  update({ note: "" });
}

/**
 * @param {Question} asked
 * @param {string} action
 * @param {Values} values
 */
export function begin(asked, action, values = {}) {
  return act(() => call("form", { ...placeOf(asked), action, values, guess: true }), false);
}

/**
 * Show an edit at once, and then whatever the server makes of it.
 * @param {string} key
 * @param {Value} value
 */
export function change(key, value) {
  const shown = form();
  if (!shown || sending) return;
  const place = shown.fields.findIndex((field) => field.key === key);
  const isFork = shown.fields[place]?.kind === "choice";
  const values = { ...shown.values, [key]: value };
  // Amounts that were for another choice mean nothing now, and the game can guess them afresh.
  if (isFork) for (const field of shown.fields.slice(place + 1)) if (field.kind === "amounts") delete values[field.key];
  keep({ ...shown, values });
  // What was said stays while a number is stepped, or the stepper would move from under the finger.
  update({ note: isFork ? "" : store.note, rivals: [], inspected: [], folded: false, view: "question" });
  refill(isFork);
}

export function send(finish = false) {
  // A warning counts as accepted only if it was on the screen.
  const warning = form()?.warning ?? "";
  return act(async () => {
    await filling;
    const shown = form();
    if (!shown?.wording) return { done: [], note: store.note, forms: shown ? [shown] : [] };
    return once("send", { ...draftOf(shown), era: shown.era, wording: shown.wording, warning, finish });
  });
}

/**
 * @param {Question} asked
 * @param {string} action One with nothing to fill in.
 */
export function sendPlain(asked, action) {
  return act(() => once("send", { ...placeOf(asked), action, era: asked.era, wording: "" }));
}

/**
 * @param {Question} asked
 * @param {Shortcut} shortcut
 * @param {boolean} review Open it as a form, even if it is whole.
 */
export function press(asked, shortcut, review = false) {
  const move = { ...placeOf(asked), token: shortcut.token, era: asked.era, review };
  return act(() => once("press", move), !(review || shortcut.review));
}

export function order() {
  const prompts = state()
    .questions.filter(({ prompt }) => prompt > 0)
    .map(({ prompt }) => prompt);
  return act(async () => {
    const outcome = await once("order", { text: store.typed, prompts });
    if (outcome.done.length || outcome.forms.length) store.typed = "";
    return outcome;
  });
}

export function undo() {
  return act(() => once("undo", { era: state().questions.find(({ kind }) => kind === "aside")?.era ?? 0 }));
}

/** @param {Question} asked */
export function suggest(asked) {
  return act(() => call("suggest", placeOf(asked)), false);
}

/** @param {Form} rival */
export function prefer(rival) {
  const others = [store.form, ...store.rivals].filter((other) => other !== rival && other !== null);
  keep(rival);
  update({ rivals: /** @type {Form[]} */ (others), note: "" });
}

/**
 * @param {Draft} draft
 * @returns {Draft}
 */
export function draftOf({ seat, prompt, action, values, later }) {
  return { seat, prompt, action, values, later };
}

/** @param {Place} place */
export function placeOf({ seat, prompt }) {
  return { seat, prompt };
}

/**
 * @param {() => Promise<Outcome>} request
 * @param {boolean} mayMove
 */
async function act(request, mayMove = true) {
  if (store.busy) return;
  sending = true;
  update({ busy: true });
  try {
    const { done, note, forms } = await request();
    if (mayMove) await call("state").then(receive, refusalOf);
    if (done.length || forms.length) keep(forms[0] ?? null);
    if (done.length && store.place?.prompt !== AHEAD) store.place = null;
    update({ done, note, rivals: forms.slice(1), inspected: [], folded: false, view: "question" });
  } catch (error) {
    const { message, status } = refusalOf(error);
    const advice = status || !mayMove ? "" : " Your move is kept here. Sending it again cannot make it twice.";
    update({ done: [], note: message + advice, shutOut: status === SHUT_OUT ? message : "" });
  } finally {
    sending = false;
    if (store.form && !questionAt(store.form)) carryDraft();
    release();
  }
}

/**
 * @param {"send" | "press" | "order" | "undo"} name
 * @param {object} body
 */
async function once(name, body) {
  const move = JSON.stringify([name, body]);
  if (unanswered.move !== move) {
    const bytes = [...crypto.getRandomValues(new Uint8Array(12))];
    unanswered = { move, key: bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("") };
  }
  try {
    const outcome = await call(name, { ...body, key: unanswered.key });
    unanswered.move = "";
    return outcome;
  } catch (error) {
    if (refusalOf(error).status) unanswered.move = "";
    throw error;
  }
}

/** @param {Form | null} draft */
function keep(draft) {
  edits++;
  update({ form: draft, rivals: draft ? store.rivals : [] });
  sessionStorage.setItem(KEPT, JSON.stringify(draft));
}

/** Only the last of a run of edits is asked about. */
function refill(guess = false) {
  const edit = ++edits;
  update({ filling: true });
  filling = filling.then(async () => {
    if (edit !== edits || !store.form) return;
    try {
      const { forms } = await call("form", { ...draftOf(store.form), guess });
      if (edit === edits) keep(forms[0] ?? null);
    } catch (error) {
      if (edit === edits) update({ note: refusalOf(error).message });
    }
  });
  const latest = filling;
  latest.then(() => latest === filling && update({ filling: false }));
}

/**
 * A draft outlives any change that leaves its question open, and a plan becomes the real move when its turn comes.
 * @param {string} [title] That of the question that was showing.
 */
function carryDraft(title) {
  const draft = store.form;
  if (!draft || state().status === "paused") return;
  const offering = state().questions.filter(({ seat, actions, shortcuts }) => {
    const keys = [...actions.map(({ key }) => key), ...shortcuts.map(({ action }) => action)];
    return seat === draft.seat && keys.includes(draft.action);
  });
  const turn = draft.prompt === AHEAD ? offering.find(({ kind }) => kind === "awaited") : undefined;
  if (questionAt(draft)) {
    refill();
  } else if (turn) {
    keep({ ...draft, prompt: turn.prompt });
    update({ note: "It is now your turn, so this is no longer a plan. Send plays it." });
    refill();
  } else {
    keep(null);
    const closed = title ? `The time to ${title} has passed` : "The game has moved on";
    update({ done: [], note: `${closed}, so this was not sent: ${capitalised(draft.wording || draft.label)}` });
  }
}

/** A tap that was meant for the last question must not land on the next. */
function settle() {
  settledAt = performance.now() + SETTLING_MS;
  update({ busy: true });
  release();
}

function release() {
  const left = settledAt - performance.now();
  if (left > 0) setTimeout(release, left);
  else if (!sending) update({ busy: false });
}
