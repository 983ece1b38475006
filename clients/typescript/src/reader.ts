// Calls the bot's own model about a reply. The server judges what it proposes.
import { describe, TrueupError } from "./errors.js";
import { pause } from "./http.js";
import { toJson } from "./json.js";
import type { ReaderRequest } from "./types.js";

export interface ReaderOptions {
  /** Gives an object, or JSON text, in `request.answer_schema`. `signal` aborts when its time is up. */
  reader?: (request: ReaderRequest, options: { signal: AbortSignal }) => unknown;
  /** Milliseconds. The default is 15,000. */
  readerTimeout?: number;
}

const LONGEST_TIMEOUT = 600_000;
const ROOM = 100_000; // characters of proposals, beside the longest reply
const FENCE = /^```(json)?|```$/g;

/** The proposals as JSON text. A reader that fails, or is not done in time, proposes nothing. */
export async function consult(
  getRequest: () => Promise<ReaderRequest | null>,
  given: unknown,
  { reader, readerTimeout = 15_000 }: ReaderOptions,
): Promise<string | undefined> {
  if (typeof reader !== "function" || (given ?? null) !== null) {
    throw new TrueupError("invalid_request", "`reader` must be a function, and cannot go with `proposals`.");
  }
  if (!(readerTimeout > 0 && readerTimeout <= LONGEST_TIMEOUT)) {
    throw new TrueupError("invalid_request", "`readerTimeout` must be over 0 and at most 600,000 ms.");
  }
  const request = await getRequest();
  if (!request) return undefined;
  const over = new AbortController();
  const late = async () => {
    await pause(readerTimeout, over.signal);
    throw new TrueupError("bad_answer", `It gave no answer in ${readerTimeout} ms.`);
  };
  try {
    return asProposals(await Promise.race([reader(request, { signal: over.signal }), late()]), request.id);
  } catch (error) {
    console.warn(`trueup: the reader was not used: ${describe(error)}`);
    return undefined;
  } finally {
    over.abort();
  }
}

function asProposals(result: unknown, request: string): string | undefined {
  const value = typeof result === "string" ? JSON.parse(result.trim().replace(FENCE, "")) : result;
  if (value === undefined || value === null) return undefined;
  const whole = Array.isArray(value) || "number" in value ? { answers: [value].flat() } : value;
  const text = toJson({ ...whole, request });
  // The server would turn the whole reply away.
  if (text.length > ROOM) throw new TrueupError("too_large", "Its result is too large.");
  return text;
}
