// Hands each announcement to the bot. The ledger keeps the cursor, so the bot needs no table.
import { describe, TrueupError, Unavailable } from "./errors.js";
import { type Http, pause, read } from "./http.js";
import type { Announcement, Schemas } from "./types.js";

const POLL = 500;

export interface ListenOptions {
  /** Listeners of one name share the work. The default is "chat". */
  name?: string;
  /** If false, it ends once no announcement is due. */
  follow?: boolean;
  /** Ends it. */
  signal?: AbortSignal;
}

export async function listen(
  http: Http,
  tell: (announcement: Announcement) => unknown,
  { name, follow = true, signal }: ListenOptions,
): Promise<void> {
  if (typeof tell !== "function") throw new TrueupError("invalid_request", "`tell` must be a function.");
  const next = (body: Schemas["Listener"]) =>
    read(http.POST("/v1/announcements/next", { body: { ...body, name } }));
  let report: Schemas["Listener"] | undefined; // kept until the ledger has taken it
  let away = false;
  while (!signal?.aborted) {
    let found: Announcement | null = null;
    try {
      found = (await next({ ...report })).announcement;
      [report, away] = [undefined, false];
    } catch (error) {
      if (!(follow && error instanceof Unavailable)) throw error;
      if (!away) console.warn(`trueup: the listener waits for the ledger: ${describe(error)}`);
      away = true;
    }
    if (found) report = await telling(tell, found);
    else if (follow) await pause(POLL, signal);
    else return;
  }
  if (!report) return;
  await next({ ...report, take: false }).catch((error) => {
    if (!(error instanceof Unavailable)) throw error;
  });
}

async function telling(tell: (announcement: Announcement) => unknown, found: Announcement) {
  try {
    await tell(found);
    return { done: found.id };
  } catch (error) {
    console.error(`trueup: key=${found.event.subject} is not told yet: ${describe(error)}`);
    return { failed: found.id };
  }
}
