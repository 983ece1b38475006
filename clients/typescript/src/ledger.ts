import { cards, checkins } from "./cards.js";
import { type ConnectOptions, type Http, openHttp, read } from "./http.js";
import { type ListenOptions, listen } from "./listening.js";
import { Turn } from "./turn.js";
import type { Announcement, Json, Query, Schemas } from "./types.js";

type Submission = Omit<Schemas["NewOperation"], "action" | "params" | "key"> & { key: string };

/** It sends nothing yet, so a bot can start while the server is down. */
export function connect(url: string, token: string, options: ConnectOptions = {}): Ledger {
  return new Ledger(url, token, options);
}

/** A bot's calls. Fields are named as in the HTTP API. */
export class Ledger {
  readonly #http: Http;
  /** Every route, typed. It repeats nothing, since a few routes would count a repeat as a new request. */
  readonly http: Http;
  readonly cards: ReturnType<typeof cards>;
  readonly checkins: ReturnType<typeof checkins>;

  constructor(url: string, token: string, options: ConnectOptions) {
    this.#http = openHttp(url, token, options);
    this.http = openHttp(url, token, { ...options, retries: 0 });
    this.cards = cards(this.#http, this.http);
    this.checkins = checkins(this.#http, this.http);
  }

  /** Records the operation and sends it. A refusal is a receipt too: read `outcome`. */
  submit(action: string, params: Json, more: Submission) {
    return read(this.#http.POST("/v1/operations", { body: { ...more, action, params } }));
  }

  receipt(key: string) {
    return read(this.#http.GET("/v1/operations/{key}", { params: { path: { key } } }));
  }

  /** The operations that a conversation made or joined, oldest first. */
  async receipts(conversation: string, query?: Query<"get_receipts">) {
    const params = { path: { conversation }, query };
    return (await read(this.#http.GET("/v1/conversations/{conversation}/receipts", { params }))).receipts;
  }

  /** What was done in a conversation, a short line each, for the model's prompt. */
  async digest(conversation: string, query?: Query<"get_digest">) {
    const params = { path: { conversation }, query };
    return (await read(this.#http.GET("/v1/conversations/{conversation}/digest", { params }))).lines;
  }

  /** Open it each time that the model starts on a message. */
  async turn(body: Schemas["NewTurn"]): Promise<Turn> {
    const turn = this.savedTurn(body.conversation, body.message_id, body.run ?? undefined);
    await read(this.#http.POST("/v1/turns", { body: { ...body, run: turn.run } }));
    return turn;
  }

  /** A turn that has been opened. Without `run`, this is a new run of it. */
  savedTurn(conversation: string, message_id: string, run?: string): Turn {
    return new Turn(this.#http, conversation, message_id, run);
  }

  /** A page of the feed. Pass its `cursor` as the next `after`. */
  events(query?: Query<"get_events">, { signal }: { signal?: AbortSignal } = {}) {
    return read(this.#http.GET("/v1/events", { params: { query }, signal }));
  }

  /** Calls `tell` for each message that a conversation is owed. If it throws, that one is tried again later. */
  listen(tell: (announcement: Announcement) => unknown, options: ListenOptions = {}): Promise<void> {
    return listen(this.#http, tell, options);
  }

  readonly tools = {
    definitions: async (format: Query<"get_tools">["format"], action?: string[]) =>
      (await read(this.#http.GET("/v1/tools", { params: { query: { format, action } } }))).tools,
  };
}
