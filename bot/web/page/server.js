// Talking to the server: calls, and the socket on which it sends each new state.

/** @import { Answers, Update } from "./types.js" */

export const SHUT_OUT = 401;
const SECONDS_TO_ANSWER = 30;
const LONGEST_WAIT = 10;

/** Its message is for the player. A status of 0 means that no answer came. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number} status
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/**
 * @template {keyof Answers} Name
 * @param {Name} name
 * @param {object} body
 * @returns {Promise<Answers[Name]>}
 */
export async function call(name, body = {}) {
  const signal = AbortSignal.timeout(SECONDS_TO_ANSWER * 1000);
  const headers = { "Content-Type": "application/json" };
  let response;
  let answer;
  try {
    response = await fetch(name, { method: "POST", headers, body: JSON.stringify(body), signal });
    answer = await response.json();
  } catch {
    throw new Refusal("The board cannot be reached just now.", 0);
  }
  if (!response.ok) throw new Refusal(answer.refusal, response.status);
  return answer;
}

/** @param {unknown} error */
export function refusalOf(error) {
  if (error instanceof Refusal) return error;
  throw error;
}

/**
 * Stay connected until shut out. A socket is not told why it was refused, so a call finds that out.
 * @param {(update: Update) => void} onUpdate
 * @param {(trouble: Refusal | null) => void} onTrouble
 */
export async function listen(onUpdate, onTrouble) {
  const address = new URL("live", location.href.replace(/^http/, "ws"));
  for (let failures = 0; ; failures++) {
    await new Promise((closed) => {
      const socket = new WebSocket(address);
      socket.onclose = closed;
      socket.onmessage = (message) => {
        failures = 0;
        onTrouble(null);
        onUpdate(JSON.parse(message.data));
      };
    });
    try {
      onUpdate(await call("state"));
      if (failures) onTrouble(new Refusal("Live updates are not getting through, so this is slow to change.", 0));
    } catch (error) {
      const refusal = refusalOf(error);
      onTrouble(refusal);
      if (refusal.status === SHUT_OUT) return;
    }
    await pause(Math.min(LONGEST_WAIT, 0.25 * 2 ** failures) * (1 + Math.random()));
  }
}

/**
 * It ends early if the network or the reader comes back.
 * @param {number} seconds
 */
async function pause(seconds) {
  const over = new AbortController();
  await new Promise((resume) => {
    setTimeout(resume, seconds * 1000);
    addEventListener("online", resume, over);
    document.addEventListener("visibilitychange", resume, over);
  });
  over.abort();
}
