// The bot's half of a guarded call: ask leave, run the tool, report. The ledger holds all the rules.
import { describe, hasCode, TrueupError } from "./errors.js";
import { asText, toJson } from "./json.js";
import type { Json, Permit, Schemas } from "./types.js";

const LONGEST_ERROR = 500;
const LONGEST_IN_LARGE_RESULT = 5000;

export type GuardedCall = Omit<Schemas["GuardedCall"], "nonce" | "run">;
type Report = Omit<Schemas["GuardReport"], "tool" | "attempt">;
type Answer<T> = { result: T } | { error: unknown };

/** A guarded call as it stands. Give the model `text`, or `result` if the tool ran and is done. */
export type Guarded<T = unknown> = Schemas["Guarded"] & { result?: T; error?: unknown };

export interface Guarding {
  beginGuard(call: GuardedCall): Promise<Permit>;
  reportGuard(report: Schemas["GuardReport"]): Promise<Schemas["Guarded"]>;
}

export interface GuardOptions<T = unknown> extends Omit<GuardedCall, "tool" | "arguments" | "start"> {
  /** Whether an error, thrown or returned, proves that nothing was written. */
  refused?: (error: unknown) => boolean;
  /** Whether a result shows the write. If not, the call is unconfirmed. */
  done?: (result: T) => boolean;
  /** If it has aborted by the time that leave is given, the tool does not start. */
  signal?: AbortSignal;
}

export async function guard<A extends object, T>(
  turn: Guarding,
  tool: string,
  input: A,
  run: (input: A) => T | PromiseLike<T>,
  { refused, done, signal, ...options }: GuardOptions<T> = {},
): Promise<Guarded<T>> {
  if (typeof run !== "function") {
    throw new TrueupError("invalid_request", "`guard` takes a tool's name, its arguments and its function.");
  }
  signal?.throwIfAborted();
  const permit = await turn.beginGuard({ ...options, tool, arguments: input as Json });
  if (!permit.run) return permit.step;
  if (signal?.aborted) {
    await store(turn, permit, () => ({ not_run: "called_off" }));
    throw signal.reason;
  }
  let answer: Answer<T>;
  try {
    const marked = Object.keys(permit.marked ?? {}).length ? { ...input, ...permit.marked } : input;
    const result = await run(marked);
    answer = result instanceof Error ? { error: result } : { result };
  } catch (error) {
    answer = { error };
  }
  const step = await store(turn, permit, () => ({
    arguments: permit.attempt ? null : (input as Json),
    ...("error" in answer
      ? { raised: raised(answer.error), refused: ask(refused, answer.error) }
      : { result: answer.result, refused: ask(refused, answer.result), done: ask(done, answer.result) }),
  }));
  return { ...step, ...answer, text: withAnswer(step, answer), ran: true };
}

/** The tool has run, so an error from here would tell the caller something false. */
async function store(turn: Guarding, permit: Permit, report: () => Report): Promise<Schemas["Guarded"]> {
  const { tool } = permit.step;
  try {
    const whole = { tool, attempt: permit.attempt, ...report() };
    return await turn.reportGuard(whole).catch((error) => {
      if (!hasCode(error, "too_large")) throw error;
      return turn.reportGuard(JSON.parse(toJson(whole, LONGEST_IN_LARGE_RESULT)));
    });
  } catch (error) {
    // The lease runs out, and the call is then unknown.
    console.warn(`trueup: tool=${tool}: its result is not stored: ${describe(error)}`);
    const advice = "Do NOT call it again, and do not say that it worked or that it failed.";
    const text = `UNCONFIRMED | ${tool} | It ran, and its result could not be recorded. ${advice}`;
    return permit.attempt ? { ...permit.step, outcome: "unconfirmed", is_error: false, text } : permit.step;
  }
}

/** What a rule cannot read, it has not named. */
function ask<T>(rule: ((value: T) => unknown) | undefined, value: T): boolean | null {
  try {
    const said = rule?.(value);
    if (!(said instanceof Promise)) return rule ? Boolean(said) : null;
    said.catch(() => {});
    throw new TrueupError("invalid_request", "The rule is async.");
  } catch (fault) {
    console.warn(`trueup: A rule could not read what a tool gave: ${describe(fault)}`);
    return false;
  }
}

/** Enough of an error for a recipe's `refused` rule to read. */
function raised(error: unknown): Schemas["Raised"] {
  const given = Object(error);
  const types = new Set([given.name, given.constructor?.name, "Error"]);
  const simple = (value: unknown) => ["string", "number", "boolean"].includes(typeof value);
  const own = typeof error === "object" ? Object.entries({ ...given, status: given.status }) : [];
  const status = given.response?.status;
  return {
    types: [...types].filter((name) => typeof name === "string" && /^[\w$]{1,255}$/.test(name)),
    message: typeof given.message === "string" ? given.message : asText(error),
    attributes: {
      ...Object.fromEntries(own.filter(([, value]) => simple(value))),
      ...(simple(status) && { response: { status, status_code: status } }),
    },
  };
}

/** Adds what the tool gave. An error's words are passed on only if they explain a refusal. */
function withAnswer(step: Schemas["Guarded"], answer: Answer<unknown>): string {
  if ("error" in answer) {
    const { types, message = "" } = raised(answer.error);
    const words = !step.key || step.outcome === "refused" ? `: ${message.slice(0, LONGEST_ERROR)}` : ".";
    return `${step.text} It raised ${types[0]}${words}`.trim().toWellFormed();
  }
  if (!step.key) return asText(answer.result);
  const said = asText(answer.result).slice(0, step.outcome === "done" ? undefined : LONGEST_ERROR);
  return answer.result == null ? step.text : `${step.text} It returned: ${said.toWellFormed()}`;
}
