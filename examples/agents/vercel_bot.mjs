// A Vercel AI SDK agent with a scripted model. Its tool writes and loses its answer, and the model tries again.
import { appendFileSync, existsSync } from "node:fs";
import { generateText, isStepCount, tool } from "ai";
import { MockLanguageModelV4 } from "ai/test";
import { connect } from "trueup-client"; // trueup
import { guard } from "trueup-client/ai"; // trueup
import { z } from "zod";

const create_ticket = tool({
  description: "Open a help desk ticket.",
  inputSchema: z.object({ title: z.string(), body: z.string() }),
  async execute(ticket) {
    const id = existsSync("tickets.jsonl") ? 2 : 1; // the file of desk.py, whose `find` is the lookup
    appendFileSync("tickets.jsonl", `${JSON.stringify({ id, ...ticket })}\n`);
    if (id === 1) throw new Error("The desk did not answer.");
    return { id };
  },
});

const usage = { inputTokens: {}, outputTokens: {} };
const answer = (unified, part) => ({ content: [part], finishReason: { unified }, usage, warnings: [] });
const call = { type: "tool-call", toolName: "create_ticket", input: '{"title": "Lamp", "body": "Broken"}' };
const model = new MockLanguageModelV4({
  doGenerate: [
    answer("tool-calls", { ...call, toolCallId: "call-1" }),
    answer("tool-calls", { ...call, toolCallId: "call-2" }),
    answer("stop", { type: "text", text: "Sorry about the lamp. I've created the ticket." }),
  ],
});

const { env } = process;
const ids = { conversation: "c1", message_id: "m1" };
let settings = { model, tools: { create_ticket }, stopWhen: isStepCount(5), prompt: "My lamp is broken." };
settings = guard(connect(env.TRUEUP_URL, env.BOT_TOKEN), ids, settings); // trueup
console.log((await generateText(settings)).text);
