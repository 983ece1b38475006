// A support bot that reaches Trueup through its TypeScript client. See docs/typescript.md.
//
//   POST /chat    {"conversation", "message_id", "text", "payment", "amount"}: a customer asks for a refund
//   POST /trueup  Trueup's signed announcements
//   GET  /desk    what a support agent sees: each refund's label, and what the bot has said
import { createHmac, timingSafeEqual } from "node:crypto";
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { connect } from "trueup-client";

const { BOT_TOKEN, ANNOUNCE_SECRET } = process.env;
const { TRUEUP_URL = "http://127.0.0.1:8400", PORT = "9000", DESK_FILE = "desk.json" } = process.env;
if (!BOT_TOKEN || !ANNOUNCE_SECRET) {
  console.error("Set BOT_TOKEN and ANNOUNCE_SECRET, as in Trueup's settings.");
  process.exit(1);
}

const ledger = connect(TRUEUP_URL, BOT_TOKEN);
const MAX_BYTES = 1_000_000;
const MAX_AGE_SECONDS = 300;
const LABELS = {
  done: "refunded",
  partial: "partly-refunded",
  unconfirmed: "refund-unconfirmed",
  refused: "refund-refused",
  failed: "refund-failed",
  reversed: "refund-failed",
};

// A real bot keeps these in its database, and changes them in one transaction.
const saved = existsSync(DESK_FILE) ? JSON.parse(readFileSync(DESK_FILE, "utf8")) : {};
const labels = new Map(Object.entries(saved.labels ?? {}));
const said = saved.said ?? [];
let cursor = saved.cursor ?? "";

const desk = () => ({ labels: Object.fromEntries(labels), said, cursor });

function save() {
  writeFileSync(`${DESK_FILE}.new`, JSON.stringify(desk()), { flush: true });
  renameSync(`${DESK_FILE}.new`, DESK_FILE);
}

// Receipts come by three roads, late and repeated. The highest revision is the ledger's present word.
function label({ key, revision, outcome }) {
  if (revision > (labels.get(key)?.revision ?? 0)) {
    labels.set(key, { label: LABELS[outcome] ?? "refund-pending", revision });
  }
}

function say(id, conversation, text) {
  if (!said.some((message) => message.id === id)) said.push({ id, conversation, text });
}

function take({ id, data }) {
  if (data.receipt.action !== "stripe.refund") return;
  label(data.receipt);
  // An inline event's receipt was in the reply already.
  if (data.notify && !data.inline) say(id, data.conversation, data.receipt.text);
}

async function chat({ conversation, message_id, text, payment, amount }) {
  const turn = await ledger.turn({ conversation, message_id, text, actor: "node-bot" });
  label(await turn.submit("stripe.refund", { payment, amount, currency: "usd" }));
  // A model would write this draft. The claim in it stays only if the record supports it.
  const reply = await turn.reply("Sorry about that. I've refunded you.");
  say(JSON.stringify([conversation, message_id]), conversation, reply.text);
  save();
  return { text: reply.text };
}

// Standard Webhooks: an HMAC of the id, the time and the body as it arrived.
function isSigned(headers, body) {
  const { "webhook-id": id, "webhook-timestamp": stamp, "webhook-signature": signatures = "" } = headers;
  const secret = Buffer.from(ANNOUNCE_SECRET.replace(/^whsec_/, ""), "base64");
  const digest = createHmac("sha256", secret).update(`${id}.${stamp}.`).update(body).digest("base64");
  const expected = Buffer.from(`v1,${digest}`);
  const matches = (given) => given.length === expected.length && timingSafeEqual(given, expected);
  const fresh = Math.abs(Date.now() / 1000 - Number(stamp)) <= MAX_AGE_SECONDS;
  return fresh && signatures.split(" ").some((each) => matches(Buffer.from(each)));
}

async function route(request) {
  const chunks = [];
  let size = 0;
  for await (const chunk of request) {
    size += chunk.length;
    if (size <= MAX_BYTES) chunks.push(chunk);
  }
  if (size > MAX_BYTES) return [413, { error: "too large" }];
  const body = Buffer.concat(chunks);
  switch (`${request.method} ${request.url}`) {
    case "POST /chat":
      return [200, await chat(JSON.parse(body))];
    case "POST /trueup":
      if (!isSigned(request.headers, body)) return [401, { error: "bad signature" }];
      take(JSON.parse(body));
      save(); // before the 2xx, after which Trueup does not send it again
      return [200, {}];
    case "GET /desk":
      return [200, desk()];
    default:
      return [404, { error: "not found" }];
  }
}

// The feed gives at once what was missed while the bot was down. Only the feed moves the cursor, since
// webhooks keep no order between operations.
async function catchUp() {
  const page = await ledger.events({ after: cursor });
  page.events.forEach(take);
  cursor = page.cursor;
  save();
  if (page.events.length) await catchUp();
}

await catchUp().catch((error) => console.error(`Could not catch up (${error.message}). Webhooks will.`));
createServer(async (request, response) => {
  const [status, answer] = await route(request).catch((error) => [500, { error: error.message }]);
  response.writeHead(status, { "Content-Type": "application/json" }).end(JSON.stringify(answer));
}).listen(Number(PORT), "127.0.0.1", () => console.log(`Listening on http://127.0.0.1:${PORT}`));
