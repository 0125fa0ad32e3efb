// The controls for each kind of field.

import { h, valueIn } from "./dom.js";
import { marked, plain } from "./markup.js";
import { change } from "./moves.js";
import { labelled } from "./parts.js";
import { amountsOf, isChosen, listOf, take } from "./targets.js";

/** @import { AmountsField, ChoiceField, Field, Form, NumberField, Option, SeveralField, TextField } from "./types.js" */

const MOST_BUTTONS = 12;
const SHORT_LABEL = 18;
const LONG_LIST = 4;

/**
 * @param {Form} form
 * @param {Field} field
 */
export function fieldOf(form, field) {
  if ("options" in field && !offered(field).length && field.optional) return null;
  // It decides nothing, and the move's wording has it.
  const isForced =
    field.kind === "choice" && !field.optional && offered(field).length === 1 && field.key in form.values;
  if (isForced && form.fields.some(({ kind }) => kind === "amounts")) return null;
  const legend = h("legend", {}, marked(field.label), h("small", {}, advice(field)));
  const isEmpty = !field.optional && !(field.key in form.values);
  const props = { "data-key": `${form.action} ${field.key}`, class: isEmpty ? "empty" : "" };
  if (field.kind !== "amounts" || !isLong(field) || form.fields.filter(isLong).length < 2) {
    return h("fieldset", props, legend, controls(form, field));
  }
  // Open, the first of several long lists would hide that there are others.
  const counts = amountsOf(form, field);
  const chosen = field.options
    .filter(({ value }) => counts[value])
    .map(({ value, label }) => `${counts[value]} ${label}`);
  const summary = h(
    "summary",
    {},
    marked(`${field.label}: `),
    h("span.quiet", {}, marked(chosen.join(", ") || "nothing")),
  );
  const list = h("fieldset", { ...props, "aria-label": plain(field.label) }, controls(form, field));
  return h("details.menu", { "data-key": `list ${field.key}` }, summary, list);
}

/** @param {Field} field */
function isLong(field) {
  return field.kind === "amounts" && field.optional && offered(field).length > LONG_LIST;
}

/** @param {Field} field */
function advice(field) {
  if (field.kind === "several" && field.ranked) return " tap them in order";
  if (field.kind === "several" && field.least === field.most) return ` choose ${field.most}`;
  if (field.kind === "several" && field.most < offered(field).length) return ` up to ${field.most}`;
  return field.optional ? " optional" : "";
}

/**
 * @param {Form} form
 * @param {Field} field
 */
function controls(form, field) {
  if (field.kind === "number") return number(form, field);
  if (field.kind === "text") return text(form, field);
  if (!offered(field).length) return [h("p.quiet", {}, "There is nothing to choose here.")];
  if (field.kind === "amounts") return amounts(form, field);
  const isBehind = field.key in form.values && field !== form.fields.at(-1) && offered(field).length !== 2;
  if (field.kind === "choice" && (isBehind || offered(field).length > MOST_BUTTONS)) return menu(form, field);
  return [buttons(form, field)];
}

/** @param {{ options: Option[] }} field */
function offered(field) {
  return field.options.filter(({ barred }) => !barred);
}

/**
 * @param {Form} form
 * @param {ChoiceField | SeveralField} field
 */
function buttons(form, field) {
  const options = offered(field);
  const isShort = options.every(
    ({ label, detail }) => plain(label).length <= SHORT_LABEL && plain(detail).length <= 40,
  );
  const ranks = field.kind === "several" && field.ranked ? listOf(form, field) : [];
  return h(
    "div.options",
    { class: isShort ? "pairs" : "" },
    options.map((option) => {
      const chosen = isChosen(form, field, option);
      const mark = ranks.includes(option.value) ? String(ranks.indexOf(option.value) + 1) : "✓";
      return h(
        "button.option",
        { type: "button", "data-key": option.value, "aria-pressed": chosen, onclick: () => take(form, field, option) },
        chosen && h("span.mark", { "aria-hidden": mark === "✓" }, mark),
        labelled(option.label, option.detail, option.icon),
      );
    }),
  );
}

/**
 * @param {Form} form
 * @param {ChoiceField} field
 */
function menu(form, field) {
  const chosen = field.options.find((option) => isChosen(form, field, option));
  const none = field.optional ? "None" : "Choose…";
  const select = h(
    "select",
    {
      "aria-label": plain(field.label),
      ".value": chosen?.value ?? "",
      onchange: (/** @type {Event} */ event) => change(field.key, valueIn(event) || null),
    },
    h("option", { value: "" }, none),
    offered(field).map(({ value, label }) => h("option", { value }, plain(label))),
  );
  return [select, chosen?.detail && field === form.fields.at(-1) && h("p.quiet", {}, marked(chosen.detail))];
}

/**
 * @param {Form} form
 * @param {AmountsField} field
 */
function amounts(form, field) {
  const [counts, options] = [amountsOf(form, field), offered(field)];
  const cards = options.map((option) => {
    const count = counts[option.value] ?? 0;
    const range = { low: 0, high: option.limit, sign: option.sign };
    return h(
      "div.amount",
      { "data-key": option.value, class: count ? "some" : "" },
      labelled(option.label, option.detail, option.icon),
      stepper(plain(option.label), count, range, (next) => change(field.key, { ...counts, [option.value]: next })),
    );
  });
  const everything = Object.fromEntries(options.map(({ value, limit }) => [value, limit]));
  const isAll = options.every(({ value, limit }) => counts[value] === limit);
  const all = h(
    "button.quiet",
    { type: "button", onclick: () => change(field.key, isAll ? {} : everything) },
    isAll ? "None" : "All",
  );
  return [field.all && options.length > 1 && all, h("div.options.pairs", {}, cards)];
}

/**
 * @param {Form} form
 * @param {NumberField} field
 */
function number(form, field) {
  const given = form.values[field.key];
  const value = typeof given === "number" ? given : null;
  const slider = h("input", {
    type: "range",
    min: field.low,
    max: field.high,
    "aria-label": `${plain(field.label)}, as a slider`,
    ".value": value ?? field.low,
    oninput: (/** @type {Event} */ event) => change(field.key, Number(valueIn(event))),
  });
  const steps = stepper(plain(field.label), value, field, (next) => change(field.key, next));
  const clear = h("button.quiet", { type: "button", onclick: () => change(field.key, null) }, "Leave out");
  return [field.optional && value !== null && clear, h("div.number", {}, steps, field.high - field.low > 3 && slider)];
}

/**
 * @param {string} name
 * @param {number | null} value
 * @param {{ low: number, high: number, sign: string }} range
 * @param {(value: number) => void} onChange
 */
function stepper(name, value, { low, high, sign }, onChange) {
  const within = (/** @type {number} */ wanted) => Math.min(high, Math.max(low, Math.round(wanted)));
  /**
   * @param {string} face
   * @param {string} label
   * @param {number} by
   */
  const step = (face, label, by) => {
    const next = within(value === null ? 0 : value + by);
    const onclick = () => next === value || onChange(next);
    return h(
      "button",
      { type: "button", "data-key": face, "aria-label": label, "aria-disabled": next === value, onclick },
      face,
    );
  };
  const box = h("input", {
    type: "number",
    min: low,
    max: high,
    class: `digits-${Math.min(4, String(value ?? "").length)}`,
    inputmode: low < 0 ? null : "numeric",
    "aria-label": name,
    ".value": value ?? "",
    onfocus: (/** @type {Event} */ event) => /** @type {HTMLInputElement} */ (event.target).select(),
    oninput: (/** @type {Event} */ event) => valueIn(event) === "" || onChange(within(Number(valueIn(event)))),
    onblur: (/** @type {Event} */ event) => Object.assign(event.target ?? {}, { value: value ?? "" }),
  });
  const count = h("span.count", {}, sign, box, h("small", {}, `of ${high}`));
  return h("div.stepper", {}, step("−", `Less: ${name}`, -1), count, step("+", `More: ${name}`, 1));
}

/**
 * @param {Form} form
 * @param {TextField} field
 */
function text(form, field) {
  const oninput = (/** @type {Event} */ event) => change(field.key, valueIn(event));
  return [
    h("input", {
      type: "text",
      maxlength: field.most,
      "aria-label": plain(field.label),
      ".value": form.values[field.key] ?? "",
      oninput,
    }),
  ];
}
