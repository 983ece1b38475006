// What a user's compiler must accept and refuse. It is type-checked, and never run.
import { generateText, streamText, ToolLoopAgent, tool } from "ai";
import { connect, type Outcome } from "trueup-client";
import { guard } from "trueup-client/ai";
import { z } from "zod";

const ledger = connect("http://127.0.0.1:8400", "secret");
const ids = { conversation: "c1", message_id: "m1" };

const receipt = await ledger.submit("stripe.refund", {}, { key: "k", actor: "bot", conversation: "c1" });
receipt.outcome satisfies Outcome;
// @ts-expect-error: there is no such outcome
receipt.outcome === "succeeded";
// @ts-expect-error: without a key, a repeat would be a second refund
await ledger.submit("stripe.refund", {}, { actor: "bot", conversation: "c1" });
// @ts-expect-error: there is no such field
await ledger.events({ afterr: "1" });

const steps = [{ action: "tasks.complete", params: { id: 7 } }];
const card = { key: "k", decider: "dana", question: "Close it?", delegates: ["tom"], remind_every: "1d" };
await ledger.cards.add({ ...card, options: [{ kind: "approve", steps, note: true }] });
(await ledger.cards.list({ decider: "dana", state: ["open"] }))[0]?.amended_by satisfies
  | string
  | null
  | undefined;
// @ts-expect-error: there is no such state
await ledger.cards.list({ state: ["snoozed"] });
await ledger.checkins.reply(
  { ...ids, text: "1 ja", sender: "dana" },
  { reader: ({ prompt }, { signal }) => generateText({ model: "a/model", prompt, abortSignal: signal }) },
);

const turn = await ledger.turn({ ...ids, actor: "bot", text: "Hello" });
const step = await turn.guard("create_ticket", { title: "Lamp" }, async ({ title }) => ({
  id: title.length,
}));
step.result?.id satisfies number | undefined;

const tools = {
  create_ticket: tool({ inputSchema: z.object({ title: z.string() }), execute: async () => ({ id: 1 }) }),
};
const result = await generateText(
  guard(
    ledger,
    { ...ids, done: { create_ticket: (made: { id: number }) => made.id > 0 } },
    {
      model: "a/model",
      tools,
      prompt: "Hello",
      toolApproval: { create_ticket: "user-approval" },
      onStepEnd: ({ stepNumber }) => void (stepNumber satisfies number),
    },
  ),
);
result.staticToolCalls[0]?.input.title satisfies string | undefined;
// @ts-expect-error: the tool has no such argument
result.staticToolCalls[0]?.input.body;
streamText(guard(ledger, ids, { model: "a/model", tools, messages: [{ role: "user", content: "Hello" }] }));
// @ts-expect-error: the message's id is missing
streamText(guard(ledger, { conversation: "c1" }, { model: "a/model", prompt: "Hello" }));

new ToolLoopAgent({
  model: "a/model",
  tools,
  callOptionsSchema: z.object({ conversation: z.string(), message_id: z.string() }),
  prepareCall: (call) => guard(ledger, call.options, call),
});
