import type { Schemas } from "./types.js";

type Code = Schemas["Problem"]["code"] | "unreachable" | "bad_answer";

/** A fault. An outcome, however bad, is a receipt and never one of these. Branch on `code`. */
export class TrueupError extends Error {
  override name = "TrueupError";
  readonly code: Code;
  readonly fields: string[];

  constructor(code: Code, message: string, options: { fields?: string[]; cause?: unknown } = {}) {
    super(message, options);
    this.code = code;
    this.fields = options.fields ?? [];
  }
}

/** The ledger cannot be used just now. The request may be recorded, so repeat it unchanged. */
export class Unavailable extends TrueupError {
  override name = "Unavailable";
}

export function hasCode(error: unknown, ...codes: Code[]): error is TrueupError {
  return error instanceof TrueupError && codes.includes(error.code);
}

/** For a log. A foreign error's message may quote secrets, so it gives only its kind. */
export function describe(error: unknown): string {
  return error instanceof TrueupError ? error.message : error instanceof Error ? error.name : typeof error;
}
