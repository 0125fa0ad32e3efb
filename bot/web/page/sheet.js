// The sheet: what is asked, and the controls that answer it.

import { byId, h, show, valueIn } from "./dom.js";
import { fieldOf } from "./fields.js";
import { inspection } from "./inspection.js";
import { capitalised, listed, marked, plain } from "./markup.js";
import { begin, cancel, order, prefer, press, send, sendPlain, suggest, turnTo, undo } from "./moves.js";
import { eventList, linesOf, moveButton } from "./parts.js";
import { OUTLOOK, pictureOf } from "./picture.js";
import { replayControls } from "./replay.js";
import { questionPictures } from "./stage.js";
import { form, question, state, store, update } from "./store.js";

/** @import { Child } from "./dom.js" */
/** @import { Action, Form, Question, Shortcut } from "./types.js" */
/** @typedef {{ title: string, note?: string, body: Child[], foot?: Child[] }} Sheet */

const SHORT_TEXT = 130;
const LATEST = 6;

let subject = "";
/** @type {Element | null} */
let lastEmpty = null;

export function drawSheet() {
  const { title, note = "", body, foot = [] } = content();
  const [sheet, asked] = [byId("sheet"), question()];
  const hadFocus = sheet.contains(document.activeElement);
  const toggle = {
    "aria-expanded": !store.folded,
    "aria-controls": "sheet-body",
    onclick: () => update({ folded: !store.folded }),
  };
  show(byId("sheet-head"), [
    h(
      "div.titles",
      {},
      h("h2", { id: "sheet-title", tabindex: -1 }, marked(capitalised(title))),
      note && h("p.quiet", {}, marked(note)),
    ),
    asked?.suggests && !store.inspected.length && moveButton("Suggest", () => suggest(asked), { look: "quiet" }),
    h("button.fold", { "aria-label": "Show the controls", ...toggle }),
  ]);
  show(byId("said"), [
    ...store.done.slice(-3).map((line) => h("p.done", {}, "✓ ", marked(line))),
    store.note && h("p.note", {}, marked(store.note)),
  ]);
  show(byId("sheet-body"), body);
  show(byId("sheet-foot"), foot);
  sheet.classList.toggle("folded", store.folded);
  sheet.setAttribute("aria-busy", String(store.busy || store.filling));
  const next = JSON.stringify([asked?.prompt, asked?.seat, isOnItsOwn(), store.inspected, store.done, store.note]);
  if (next !== subject) byId("sheet-scroll").scrollTo(0, 0);
  subject = next;
  const empty = store.form && sheet.querySelector("fieldset.empty");
  if (empty && empty !== lastEmpty) empty.scrollIntoView({ block: "nearest" });
  lastEmpty = empty;
  if (hadFocus && !sheet.contains(document.activeElement)) byId("sheet-title").focus({ preventScroll: true });
}

/** @returns {Sheet} */
function content() {
  const asked = question();
  if (store.step !== null) return replayControls();
  if (store.inspected.length) return inspection();
  if (store.form && isOnItsOwn()) return drafting(store.form);
  if (!asked) return waiting();
  return asked.kind === "aside" ? aside(asked) : asking(asked);
}

/** Whether the player has opened a form, which then has the sheet to itself. */
function isOnItsOwn() {
  return Boolean(store.form && question() && (store.form.action !== question()?.lead?.action || store.rivals.length));
}

/** @param {Question} asked */
function asking(asked) {
  const shown = form();
  const actions = asked.actions.filter(
    ({ key, covered, plain: isPlain, standing }) =>
      key !== shown?.action &&
      !covered &&
      !(standing && asked.kind === "ahead") &&
      !(isPlain && asked.shortcuts.some(({ action }) => action === key)),
  );
  const side = state().questions.find(({ kind, seat }) => kind === "aside" && seat === asked.seat);
  const orders = side?.actions.filter(({ key }) => asked.orders.includes(key)) ?? [];
  const fields = shown ? shown.fields.map((field) => fieldOf(shown, field)) : [];
  const asks = [wording(asked), ...shortcutsOf(asked)];
  // A move that is ready to send needs only its steppers, and a phone has room for no more.
  const isFilledIn = !asked.taught && asked.lead?.wording && asked.lead.fields.some(({ kind }) => kind === "amounts");
  const isOnlyWay = !shown && !asked.shortcuts.length;
  const body = [
    asked.answer &&
      h("p.done", {}, "✓ Your answer is in: ", marked(asked.answer), ". You can change it until all have answered."),
    asked.kind === "ahead" &&
      h("p.quiet", {}, "It is not your turn yet. This is kept in private, to send or change when it is."),
    state().goal && h("p.quiet", {}, h("b", {}, "Goal: "), marked(state().goal)),
    hintOf(asked),
    ...(isFilledIn ? [...fields, ...asks] : [...asks, ...fields]),
    h(
      "div.buttons.actions",
      {},
      actions.map((action, place) => actionButton(asked, action, isOnlyWay && !place ? "main" : "")),
    ),
    h("div.buttons.extras", {}, side ? orders.map((action) => actionButton(side, action, "quiet")) : [], links(asked)),
    asked.silence && h("p.quiet", {}, "If you are silent: ", marked(asked.silence)),
    typingLine(asked.example),
  ];
  const isOneOfSeveral = state().seats.filter(({ mine }) => mine).length > 1;
  const title = `${asked.kind === "ahead" ? "Plan ahead: " : ""}${asked.title}${isOneOfSeveral ? ` (⟦${asked.seat}⟧)` : ""}`;
  return { title, note: shown?.total || state().summary, body, foot: shown ? sending(shown) : [] };
}

/** @param {Form} shown */
function drafting(shown) {
  const rivals = store.rivals.map((rival) => moveButton(`No: ${rival.wording || rival.label}`, () => prefer(rival)));
  const body = [
    state().goal && !store.note && hintOf(question()),
    ...shown.fields.map((field) => fieldOf(shown, field)),
    h("div.options", {}, rivals),
  ];
  return { title: shown.label, note: shown.total || state().summary, body, foot: sending(shown) };
}

/** @param {Question} asked */
function aside(asked) {
  const [standing, others] = [true, false].map((wanted) =>
    asked.actions.filter((action) => action.standing === wanted),
  );
  const buttons = (/** @type {Action[]} */ actions = []) =>
    h(
      "div.buttons",
      {},
      actions.map((action) => actionButton(asked, action)),
    );
  const body = [
    ...shortcutsOf(asked),
    buttons(others),
    h(
      "section",
      {},
      h("h3", {}, "Standing orders"),
      h("p.quiet", {}, "An order answers for you, so that nobody waits. Only you can see it."),
      state().orders.length ? eventList(state().orders) : h("p", {}, "You have none in force."),
      buttons(standing),
    ),
    typingLine(asked.example),
  ];
  return {
    title: asked.title,
    note: state().summary,
    body,
    foot: [
      h(
        "div.buttons",
        {},
        moveButton("Back", () => turnTo(null)),
      ),
    ],
  };
}

function waiting() {
  const { status, notice, waiting: open, recent, questions, summary, home } = state();
  const lines = open.map(({ title, seats, anonymous }) =>
    anonymous ? `A window is open to ${title}.` : `${listed(seats)} to ${title}.`,
  );
  if (status === "finished") {
    const replay = moveButton("Replay the game", () => update({ step: 0, done: [], note: "", tab: "map" }), {
      look: "main",
    });
    const again = home && h("a.move", { href: "/" }, "Play another");
    return { title: notice, body: [eventList(recent.slice(-LATEST))], foot: [h("div.buttons", {}, again, replay)] };
  }
  const body = [
    ...linesOf(status === "paused" ? [notice] : lines.slice(1)),
    questions.length > 0 && h("div.buttons", {}, links()),
    eventList(recent.slice(-LATEST).reverse()),
    questions.length > 0 && typingLine(""),
  ];
  return { title: status === "paused" ? "Paused" : (lines[0] ?? "Waiting").replace(/\.$/, ""), note: summary, body };
}

/** @param {Question | undefined} asked */
function hintOf(asked) {
  const hint = asked?.hint;
  if (!hint || hint === store.hintRead) return null;
  const close = h("button", { "aria-label": "Hide this hint", onclick: () => update({ hintRead: hint }) }, "×");
  return h("p.hint", {}, close, marked(hint));
}

/**
 * A long question shows its beginning, since its picture says the rest.
 * @param {Question} asked
 */
function wording(asked) {
  const [first = "", ...rest] = asked.text.split("\n");
  if (plain(asked.text).length <= SHORT_TEXT && rest.length < 2) return h("div.asked", {}, linesOf([first, ...rest]));
  return h("details.asked", { "data-key": asked.prompt }, h("summary", {}, marked(first)), linesOf(rest));
}

/** @param {Question} asked */
function shortcutsOf(asked) {
  const menus = [...new Set(asked.shortcuts.map(({ menu }) => menu))].sort(
    (one, other) => Number(!other) - Number(!one),
  );
  return menus.map((menu) => {
    const buttons = asked.shortcuts
      .filter((shortcut) => shortcut.menu === menu)
      .map((shortcut) => shortcutButton(asked, shortcut));
    if (!menu) return h("div.buttons.ready", {}, buttons);
    const open = menus.length === 1 && !asked.lead;
    return h(
      "details.menu",
      { "data-key": `${asked.prompt} ${menu}`, open },
      h("summary", {}, marked(menu)),
      h("div.options", {}, buttons),
    );
  });
}

/**
 * @param {Question} asked
 * @param {Shortcut} shortcut
 */
function shortcutButton(asked, shortcut) {
  const { label, detail, icon, review, menu } = shortcut;
  return moveButton(review ? `${label.replace(/…$/, "")}…` : label, () => press(asked, shortcut), {
    key: `shortcut ${shortcut.action} ${shortcut.token}`,
    look: asked.taught && shortcut === asked.shortcuts[0] ? "main" : review || menu ? "" : "ready",
    detail: menu && detail,
    sign: icon,
  });
}

/**
 * @param {Question} asked
 * @param {Action} action
 */
function actionButton(asked, action, look = "") {
  if (action.plain)
    return moveButton(action.label, () => sendPlain(asked, action.key), { look, key: `action ${action.key}` });
  return moveButton(`${action.label.replace(/…$/, "")}…`, () => begin(asked, action.key), {
    look,
    key: `action ${action.key}`,
  });
}

/**
 * The ways to all else that is open.
 * @param {Question} [asked]
 */
function links(asked) {
  const quiet = { look: "quiet" };
  const others = state().questions.filter((other) => other !== asked);
  const labels = { awaited: "Also:", answered: "Change:", ahead: "Plan ahead:", aside: "" };
  const whose = (/** @type {Question} */ other) =>
    others.some(({ seat }) => seat !== other.seat) ? ` (⟦${other.seat}⟧)` : "";
  return [
    asked?.kind === "ahead" && moveButton("Back", () => turnTo(null), quiet),
    moveButton("Undo", undo, quiet),
    ...others.map((other) => {
      const label = other.kind === "aside" ? "More…" : `${labels[other.kind]} ${other.title}`;
      return moveButton(label + whose(other), () => turnTo(other), quiet);
    }),
  ];
}

/** @param {string} example */
function typingLine(example) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    if (!store.typed.trim()) return;
    /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
    order();
  };
  const box = h("input", {
    type: "text",
    maxlength: 1000,
    autocomplete: "off",
    autocapitalize: "none",
    enterkeyhint: "send",
    "aria-label": "Type a move",
    placeholder: example ? `Or type: ${plain(example)}` : "Or type a move",
    ".value": store.typed,
    oninput: (/** @type {Event} */ event) => update({ typed: valueIn(event) }),
  });
  return h("form.typing", { onsubmit }, box, h("button", { type: "submit", "aria-disabled": store.busy }, "Do"));
}

/**
 * The move in words with its price and its odds, over the buttons that send it.
 * @param {Form} shown
 */
function sending(shown) {
  const picture = questionPictures().answer?.pictures.find(({ svg }) => svg.includes(` data-ref="${OUTLOOK}"`));
  const extras = { look: shown.warning ? "danger" : "main", disabled: !shown.wording };
  const label = question()?.kind === "ahead" ? "Keep as my plan" : shown.warning ? "Send anyway" : "Send";
  const rest = shown.later.filter(({ values }) => Object.keys(values).length).length;
  if (!store.form && !shown.wording) return [];
  return [
    picture && pictureOf({ picture, only: OUTLOOK }),
    h(
      "div.draft",
      { role: "status" },
      shown.wording && h("p.wording", {}, marked(shown.wording), rest > 0 && `, and then ${rest} more`),
      (shown.problem || shown.warning) && h("p.note", {}, marked(shown.problem || `⚠ ${shown.warning}`)),
    ),
    h(
      "div.buttons.sending",
      {},
      store.form && moveButton("Cancel", cancel, { look: "quiet" }),
      moveButton(label, () => send(), shown.finish && !shown.warning ? { ...extras, look: "" } : extras),
      shown.finish && moveButton(shown.finish, () => send(true), extras),
    ),
  ];
}
