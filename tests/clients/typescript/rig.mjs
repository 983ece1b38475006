// What each script of the TypeScript client's tests starts with.
import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { connect } from "trueup-client";

export const { TRUEUP_URL: url, BOT_TOKEN: token } = process.env;
export const ledger = connect(url, token);
export const ids = { conversation: "c1", message_id: "m1" };
export const opening = { ...ids, actor: "bot", text: "My lamp is broken." };
export const LAMP = { title: "Lamp", body: "Broken" };

/** A help desk. Each of `faults` takes the place of one answer: an error is thrown, and the rest returned. */
export const desk = { tickets: [], faults: [] };
export async function createTicket(ticket) {
  const [id, fault] = [desk.tickets.push(ticket), desk.faults.shift()];
  if (fault instanceof Error) throw fault;
  return fault ?? { id };
}

export const failure = (promise) =>
  Promise.resolve(promise).then(
    () => null,
    ({ name, code, message, fields }) => ({ name, code, message, fields }),
  );

/**
 * A ledger behind a relay on loopback. `fault(path, n)` says what becomes of the nth request for a path: it
 * is "down", or it is served and its answer is "lost", "cut" halfway, "held" back, or replaced by a "502".
 */
export async function behind(fault, options = {}) {
  const seen = [];
  const relay = createServer(async (request, response) => {
    const [body, path] = [await buffer(request), request.url];
    seen.push({ path, body: String(body) });
    const what = fault(path, seen.filter((each) => each.path === path).length);
    if (what === "down") return response.destroy();
    const headers = { Authorization: request.headers.authorization, "Content-Type": "application/json" };
    const answer = await fetch(url + path, {
      method: request.method,
      headers,
      body: body.length ? body : null,
    });
    const text = await answer.text();
    if (what === "held") return;
    if (what === "lost") return response.destroy();
    if (what === "502") return response.writeHead(502).end("<h1>Bad gateway</h1>");
    response.writeHead(answer.status, { "Content-Type": answer.headers.get("Content-Type") });
    if (what === "cut") return response.write(text.slice(0, 9), () => response.destroy());
    response.end(text);
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  return Object.assign(connect(`http://127.0.0.1:${relay.address().port}`, token, options), { seen });
}
