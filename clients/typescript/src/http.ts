// The way to the server. A request whose answer is lost goes again, byte for byte, so with its key and nonce.
import createClient, { type Client } from "openapi-fetch";
import { TrueupError, Unavailable } from "./errors.js";
import { toJson } from "./json.js";
import type { paths } from "./schema.js";
import type { Schemas } from "./types.js";

export type Http = Client<paths>;

export interface ConnectOptions {
  /** Milliseconds to wait for an answer: by default 90,000, and at most 10,000 if no provider is involved. */
  timeout?: number;
  /** How often a request is repeated, after pauses that double from 100 ms. The default is 4. */
  retries?: number;
}

const LONGEST_PAUSE = 5000;
const QUICK = 10_000;
const WAITS_FOR_NO_PROVIDER = /\/(turns|stream|stream\/end|check|reply|next|for-reader)$/;

export function openHttp(url: string, token: string, options: ConnectOptions): Http {
  const { timeout = 90_000, retries = 4 } = options;
  // `fetch` would quote a bad token, or an address with a password, in its own error.
  if (!URL.canParse(url) || !/^https?:\/\/[^@?#]+$/i.test(url)) {
    throw new TrueupError("invalid_request", "Give the server's address, as in http://127.0.0.1:8400.");
  }
  if (typeof token !== "string" || !/^[ -~]+$/.test(token.trim())) {
    throw new TrueupError("invalid_request", "Give the secret of a token in Trueup's settings.");
  }
  if (!(Number.isInteger(timeout) && timeout > 0 && Number.isInteger(retries) && retries >= 0)) {
    throw new TrueupError("invalid_request", "`timeout` and `retries` must be whole numbers.");
  }
  const http = createClient<paths>({
    baseUrl: url.replace(/\/+$/, ""),
    headers: { Authorization: `Bearer ${token.trim()}` },
    bodySerializer: (body) => toJson(body),
    fetch: (request) => repeat(request, timeoutFor(request, timeout), retries),
  });
  http.use({ onRequest: ({ params }) => Object.entries(params.path ?? {}).forEach(requireSegment) });
  return http;
}

/** The body of an answer. Whatever is no success has been thrown by now. */
export async function read<T>(answer: Promise<{ data?: T }>): Promise<T> {
  return (await answer).data as T;
}

/** Ends early if the signal aborts. */
export function pause(milliseconds: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", wake);
      resolve();
    };
    const timer = setTimeout(wake, signal?.aborted ? 0 : milliseconds);
    signal?.addEventListener("abort", wake);
  });
}

function timeoutFor({ method, url }: Request, timeout: number): number {
  const { pathname, searchParams } = new URL(url);
  const quick = method === "GET" || WAITS_FOR_NO_PROVIDER.test(pathname);
  return (quick ? Math.min(timeout, QUICK) : timeout) + 1000 * (Number(searchParams.get("wait")) || 0);
}

async function repeat(request: Request, timeout: number, retries: number): Promise<Response> {
  const body = request.body && (await request.text());
  for (let tries = 0, slow = 0; ; tries++) {
    const started = performance.now();
    try {
      return await send(request, body, timeout);
    } catch (error) {
      // A request that took long to fail is repeated only once, since a person is waiting.
      if (performance.now() - started > 0.9 * Math.min(timeout, QUICK)) slow++;
      if (!(error instanceof Unavailable) || tries >= retries || slow > 1) throw error;
      await pause(Math.min(100 * 2 ** tries, LONGEST_PAUSE), request.signal);
    }
  }
}

async function send(request: Request, body: string | null, timeout: number): Promise<Response> {
  const { url, method, headers } = request;
  // Node can collect the signal of `AbortSignal.timeout` from inside `AbortSignal.any`, and it then never fires.
  const late = new AbortController();
  const timer = setTimeout(() => late.abort(), timeout);
  const signal = AbortSignal.any([request.signal, late.signal]);
  let response: Response;
  let text: string;
  try {
    response = await fetch(url, { method, headers, body, signal, redirect: "manual" });
    text = await response.text(); // an answer can break off halfway
  } catch (cause) {
    request.signal.throwIfAborted();
    const advice = "The request may be recorded, so repeat it unchanged.";
    throw new Unavailable("unreachable", `Trueup gave no answer at ${new URL(url).host}. ${advice}`, {
      cause,
    });
  } finally {
    clearTimeout(timer);
  }
  const answer = parse(text);
  if (response.ok && answer) return new Response(text);
  if (response.headers.get("Content-Type") === "application/problem+json" && answer) {
    const { code, detail, fields } = answer as Schemas["Problem"];
    const passes = ["database_unavailable", "schema_mismatch", "body_timeout"].includes(code);
    throw new (passes ? Unavailable : TrueupError)(code, detail, { fields });
  }
  const message = `The answer, with status ${response.status}, is not Trueup's. Check the address and any proxy.`;
  if (response.status >= 500 || [408, 429].includes(response.status))
    throw new Unavailable("unreachable", message);
  throw new TrueupError(response.status === 413 ? "too_large" : "bad_answer", message);
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** `fetch` folds "." and ".." away, and would ask another route. */
function requireSegment([name, value]: [string, unknown]): void {
  if (typeof value !== "string" || /^\.{0,2}$/.test(value) || !value.isWellFormed()) {
    throw new TrueupError("invalid_request", `\`${name}\` must be text other than "", "." and "..".`, {
      fields: [name],
    });
  }
}
