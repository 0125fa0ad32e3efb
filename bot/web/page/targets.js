// What can be tapped on the table, and what a tap does. An option and the shapes that show it have the same ref.

import { plain } from "./markup.js";
import { begin, change, press } from "./moves.js";
import { form, question, state, store, update } from "./store.js";

/** @import { Action, Form, Light, ListedField, Option, Question, Shortcut, Values } from "./types.js" */
/** @typedef {{ asked: Question, shortcut: Shortcut } | { asked: Question, action: Action, label: string, values: Values }} Way */

/** @returns {Light[]} */
export function lights() {
  const [shown, asked] = [form(), question()];
  const pointed = [store.pointedAt, ...store.inspected.slice(0, 1)].filter(Boolean);
  /** @type {Light[]} */
  const found = pointed.map((ref) => ({ ref, label: idOf(ref), chosen: true }));
  if (shown) found.push(...lightsOfForm(shown));
  if (asked && asked.kind !== "aside" && !store.form) found.push(...lightsOfQuestion(asked));
  return found.filter((light, place) => light.ref && found.findIndex(({ ref }) => ref === light.ref) === place);
}

/**
 * A tap never sends a move. It fills one in, or else shows what was tapped with what can be done there.
 * @param {string[]} refs Of all that lies under the finger, topmost first.
 */
export function tap(refs) {
  const shown = form();
  if (!refs.length || store.step !== null) return;
  if (shown && fillIn(shown, refs)) return;
  const isInForm = store.form || (shown && blanksAt(shown, refs).length);
  const [only, ...others] = isInForm ? [] : waysAt(refs).filter(({ asked }) => asked === question());
  if (!only || others.length) update({ inspected: refs, folded: false, pointedAt: "" });
  else if ("shortcut" in only) press(only.asked, only.shortcut, true);
  else begin(only.asked, only.action.key, only.values);
}

/**
 * The moves that begin with one of these things.
 * @param {string[]} refs
 */
export function waysAt(refs) {
  /** @type {Way[]} */
  const ways = [];
  const [shown, sides] = [question(), state().questions.filter(({ kind }) => kind === "aside")];
  for (const asked of new Set([...(shown ? [shown] : []), ...sides])) {
    const shortcuts = asked.shortcuts.filter(({ ref }) => refs.includes(ref));
    ways.push(...shortcuts.map((shortcut) => ({ asked, shortcut })));
    for (const action of asked.actions.filter(({ key }) => !shortcuts.some((shortcut) => shortcut.action === key))) {
      for (const { label, values } of action.targets.filter(({ ref }) => refs.includes(ref))) {
        ways.push({ asked, action, label, values });
      }
    }
  }
  return ways;
}

/**
 * Choose an option, or one more of it.
 * @param {Form} shown
 * @param {ListedField} field
 * @param {Option} option
 */
export function take(shown, field, option) {
  if (field.kind === "choice") {
    change(field.key, field.optional && isChosen(shown, field, option) ? null : option.value);
  } else if (field.kind === "amounts") {
    const amounts = amountsOf(shown, field);
    const count = amounts[option.value] ?? 0;
    change(field.key, {
      ...amounts,
      [option.value]: option.limit === 1 ? 1 - count : Math.min(option.limit, count + 1),
    });
  } else if (isChosen(shown, field, option)) {
    change(
      field.key,
      listOf(shown, field).filter((value) => value !== option.value),
    );
  } else {
    // With the list full, the new choice takes the place of the last.
    change(field.key, [...listOf(shown, field).slice(0, field.most - 1), option.value]);
  }
}

/**
 * @param {Form} shown
 * @param {ListedField} field
 * @param {Option} option
 */
export function isChosen(shown, field, option) {
  if (field.kind === "choice") return shown.values[field.key] === option.value;
  if (field.kind === "amounts") return Boolean(amountsOf(shown, field)[option.value]);
  return listOf(shown, field).includes(option.value);
}

/**
 * @param {Form} shown
 * @param {ListedField} field
 */
export function amountsOf(shown, field) {
  return /** @type {Record<string, number>} */ (shown.values[field.key] ?? {});
}

/**
 * @param {Form} shown
 * @param {ListedField} field
 */
export function listOf(shown, field) {
  return /** @type {string[]} */ (shown.values[field.key] ?? []);
}

/** @param {string} ref */
export function idOf(ref) {
  const id = ref.slice(ref.indexOf(":") + 1);
  return ref.startsWith("seat:") ? plain(`⟦${id}⟧`) : id;
}

/**
 * The fields that a tap may fill. One that is still empty comes first, and then the latest.
 * @param {Form} shown
 */
function tappable(shown) {
  const listed = shown.fields.filter((field) => "options" in field).reverse();
  const isEmpty = (/** @type {ListedField} */ field) => !field.optional && !(field.key in shown.values);
  return [...listed.filter(isEmpty), ...listed.filter((field) => !isEmpty(field))];
}

/** @param {Form} shown */
function lightsOfForm(shown) {
  return tappable(shown).flatMap((field) =>
    field.options
      .map((option) => ({ option, chosen: isChosen(shown, field, option) }))
      .filter(({ option, chosen }) => chosen || (!option.barred && !isSettled(shown, field)))
      .map(({ option, chosen }) => ({ ref: option.ref, label: plain(`${field.label}: ${option.label}`), chosen })),
  );
}

/**
 * The other options of such a choice can still be tapped, but lighting them would hide what matters now.
 * @param {Form} shown
 * @param {ListedField} field
 */
function isSettled(shown, field) {
  const isLast = field === shown.fields.findLast(({ kind }) => kind === "choice");
  return field.kind === "choice" && Boolean(shown.values[field.key]) && (!isLast || field.options.length > 12);
}

/**
 * Where the game has picked out the moves worth making, only those are lit.
 * @param {Question} asked
 */
function lightsOfQuestion(asked) {
  const ready = asked.shortcuts.filter(({ ref }) => ref);
  const main = asked.actions.find(({ targets, standing }) => targets.length && !standing);
  const offered = ready.length ? ready : main === asked.actions[0] ? (main?.targets ?? []) : [];
  return offered.map(({ ref, label }) => ({ ref, label: plain(label), chosen: false }));
}

/**
 * @param {Form} shown
 * @param {string[]} refs
 */
function fillIn(shown, refs) {
  const [first, ...others] = blanksAt(shown, refs);
  if (!first) return false;
  const { field, option } = first;
  // A cube may be for what is given or for what is got, and only the player knows which.
  if (field.kind === "amounts" && others.some((other) => other.option.ref === option.ref)) return false;
  if (option.barred) update({ note: option.barred, done: [] });
  else if (field.kind === "choice" && !field.optional && isChosen(shown, field, option)) return false;
  else take(shown, field, option);
  return true;
}

/**
 * The options of a form that stand for one of these things, the likeliest to be meant first.
 * @param {Form} shown
 * @param {string[]} refs
 */
export function blanksAt(shown, refs) {
  const found = tappable(shown).flatMap((field) =>
    refs.flatMap((ref) => field.options.filter((option) => option.ref === ref).map((option) => ({ field, option }))),
  );
  const open = found.filter(({ option }) => !option.barred);
  return open.length ? open : found;
}
