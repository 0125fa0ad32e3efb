// What the server sends. Every string that a person reads is kernel markup, and is shown through markup.js.

export type Value = string | number | string[] | Record<string, number> | null;
export type Values = Record<string, Value>;

export interface Option {
  value: string;
  label: string;
  detail: string;
  limit: number;
  sign: string;
  barred: string;
  icon: string;
  ref: string;
}

interface Blank {
  key: string;
  label: string;
  optional: boolean;
}
export type NumberField = Blank & { kind: "number"; low: number; high: number; sign: string };
export type TextField = Blank & { kind: "text"; most: number };
export type ChoiceField = Blank & { kind: "choice"; options: Option[] };
export type SeveralField = Blank & { kind: "several"; options: Option[]; least: number; most: number; ranked: boolean };
export type AmountsField = Blank & { kind: "amounts"; options: Option[]; all: boolean };
export type ListedField = ChoiceField | SeveralField | AmountsField;
export type Field = NumberField | TextField | ListedField;

export interface Place {
  seat: number;
  prompt: number;
}

export interface Draft extends Place {
  action: string;
  values: Values;
  later: { tag: string; action: string; values: Values }[];
}

export interface Form extends Draft {
  era: number;
  label: string;
  fields: Field[];
  total: string;
  /** The move in words. It is empty until the move is whole and legal. */
  wording: string;
  warning: string;
  problem: string;
  finish: string;
}

export interface Action {
  key: string;
  label: string;
  standing: boolean;
  covered: boolean;
  /** It has nothing to fill in. */
  plain: boolean;
  targets: { ref: string; label: string; values: Values }[];
}

export interface Shortcut {
  token: string;
  action: string;
  label: string;
  detail: string;
  menu: string;
  icon: string;
  review: boolean;
  ref: string;
}

export interface Question extends Place {
  kind: "awaited" | "answered" | "ahead" | "aside";
  era: number;
  title: string;
  text: string;
  due: number | null;
  hint: string;
  /** Its first shortcut is the next step of a guided game. */
  taught: boolean;
  answer: string;
  silence: string;
  suggests: boolean;
  example: string;
  /** The side actions that are worth giving along with the answer. */
  orders: string[];
  /** The form that is laid out at once. */
  lead: Form | null;
  shortcuts: Shortcut[];
  actions: Action[];
}

export interface Section {
  title: string;
  lines: string[];
}

export interface Seat {
  name: string;
  emblem: string;
  score: string;
  mine: boolean;
}

export interface State {
  title: string;
  stage: string;
  status: "running" | "paused" | "finished";
  notice: string;
  goal: string;
  summary: string;
  /** There is a front page of games to go back to. */
  home: boolean;
  seats: Seat[];
  waiting: { title: string; seats: number[]; due: number | null; anonymous: boolean }[];
  recent: string[];
  board: Section[];
  hand: Section[];
  regions: Option[];
  orders: string[];
  questions: Question[];
}

export interface Update {
  at: number;
  state: State;
}

export interface Outcome {
  done: string[];
  note: string;
  forms: Form[];
}

export interface Picture {
  svg: string;
  alt: string;
  text: string[];
}

export interface Replay {
  step: number;
  steps: number;
  stage: string;
  stages: { name: string; step: number }[];
  events: string[];
  exact: boolean;
  pictures: Picture[];
}

export interface Offer {
  key: string;
  title: string;
  about: string;
  goal: string;
  players: number[];
  options: { key: string; label: string; detail: string; settings: string[]; usual: string }[];
}

export interface Shelf {
  rulesets: Offer[];
  levels: string[];
  games: { path: string; ruleset: string; title: string; stage: string; players: number; over: boolean }[];
}

/** The answer to each call. */
export interface Answers {
  state: Update;
  plan: Question;
  form: Outcome;
  suggest: Outcome;
  send: Outcome;
  press: Outcome;
  order: Outcome;
  undo: Outcome;
  pictures: { pictures: Picture[] };
  log: { events: string[]; whole: boolean };
  rules: {
    primer: string[];
    topics: string[];
    entries: { name: string; kind: string; text: string }[];
    pictures: Picture[];
  };
  replay: Replay;
  enter: { path: string };
  start: { path: string };
  games: Shelf;
}

export interface Icon {
  path: string;
  size: [number, number];
  colour: string | null;
  details: [string, string][];
  letter: [string, string] | null;
  letter_at: [number, number];
}

/** A thing in a picture that is marked, since it can be tapped or has been. */
export interface Light {
  ref: string;
  label: string;
  chosen: boolean;
}
