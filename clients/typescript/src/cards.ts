// Cards and check-ins. `once` is for the requests that must not arrive twice.
import { Unavailable } from "./errors.js";
import { type Http, read } from "./http.js";
import { consult, type ReaderOptions } from "./reader.js";
import type { Query, Schemas } from "./types.js";

export function cards(http: Http, once: Http) {
  const at = (key: string) => ({ path: { key } });
  return {
    add: (body: Schemas["NewCard"]) => read(http.POST("/v1/cards", { body })),
    get: (key: string) => read(http.GET("/v1/cards/{key}", { params: at(key) })),
    /** Oldest first. Pass the last key as the next `after`. */
    async list(query?: Query<"page_cards">) {
      const page = await read(http.GET("/v1/card-list", { params: { query } }));
      if (page.other_spelling) {
        console.warn("trueup: open cards wait for this decider's name in another letter case.");
      }
      return page.cards;
    },
    /** With `amend` it is not repeated, since it could overturn a decision made in between. */
    answer(key: string, body: Schemas["CardAnswer"]) {
      const send = (way: Http) => read(way.POST("/v1/cards/{key}/answer", { params: at(key), body }));
      return body?.amend ? send(once).catch(notRepeated) : send(http);
    },
    /** It is not repeated. If the decision cannot be undone, `remark` says why. */
    undo: (key: string, body: Schemas["CardUndo"]) =>
      read(once.POST("/v1/cards/{key}/undo", { params: at(key), body })).catch(notRepeated),
    snooze: (key: string, body: Schemas["CardSnooze"]) =>
      read(http.POST("/v1/cards/{key}/snooze", { params: at(key), body })),
    delegate: (key: string, body: Schemas["CardDelegation"]) =>
      read(http.POST("/v1/cards/{key}/delegate", { params: at(key), body })),
    withdraw: (key: string) => read(http.POST("/v1/cards/{key}/withdraw", { params: at(key) })),
  };
}

export function checkins(http: Http, once: Http) {
  const forReader = async (body: Schemas["ReplyForReader"]) =>
    (await read(http.POST("/v1/replies/for-reader", { body }))).request;

  async function proposed(body: Schemas["ReplyText"] & { defer?: boolean }, options: ReaderOptions) {
    const { proposals, defer: _, ...message } = body;
    return options.reader ? consult(() => forReader(message), proposals, options) : proposals;
  }

  return {
    /** It is not repeated, since each request makes a list. */
    create: (body: Schemas["NewCheckin"]) => read(once.POST("/v1/checkins", { body })),
    get: (checkin: string) => read(http.GET("/v1/checkins/{checkin}", { params: { path: { checkin } } })),
    /** What to ask the bot's own model about a reply, or null if it needs none. */
    forReader,
    async preview(body: Schemas["ReplyText"], options: ReaderOptions = {}) {
      const proposals = await proposed(body, options);
      return read(http.POST("/v1/replies/preview", { body: { ...body, proposals } }));
    },
    async reply(body: Schemas["NewReply"], options: ReaderOptions = {}) {
      const proposals = await proposed(body, options);
      return read(http.POST("/v1/replies", { body: { ...body, proposals } }));
    },
  };
}

function notRepeated(cause: unknown): never {
  if (!(cause instanceof Unavailable)) throw cause;
  const message =
    "Trueup could not be used. The request may be recorded, so read the card before you repeat it.";
  throw new Unavailable(cause.code, message, { cause });
}
