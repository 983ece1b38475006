// A real agent of the AI SDK with a scripted model, for the tests of `guard`.
import { generateText, isStepCount, streamText, tool } from "ai";
import { MockLanguageModelV4 } from "ai/test";
import { guard } from "trueup-client/ai";
import { z } from "zod";
import { createTicket, ids, LAMP, ledger, opening } from "./rig.mjs";

export const usage = { inputTokens: {}, outputTokens: {} };
export const inputSchema = z.object({ title: z.string(), body: z.string().optional() });
export const create_ticket = tool({ inputSchema, execute: createTicket });
export const asking = [{ role: "user", content: opening.text }];

export function call(input = LAMP, toolName = "create_ticket") {
  return { type: "tool-call", toolCallId: crypto.randomUUID(), toolName, input: JSON.stringify(input) };
}

/** Each step is one message: a text, a part, or a list of them. Text streams three code units at a time. */
export function scripted(...steps) {
  const next = () => {
    const content = [steps.shift()].flat().map((part) => (part.type ? part : { type: "text", text: part }));
    const unified = content.some((part) => part.type === "tool-call") ? "tool-calls" : "stop";
    return { content, finishReason: { unified }, usage, warnings: [] };
  };
  const inParts = ({ type, text, ...rest }, n) =>
    text === undefined
      ? [{ type, ...rest }]
      : [
          { type: `${type}-start`, id: `${n}` },
          ...text.match(/.{1,3}/gs).map((delta) => ({ type: `${type}-delta`, id: `${n}`, delta })),
          { type: "raw", rawValue: text },
          { type: `${type}-end`, id: `${n}` },
        ];
  return new MockLanguageModelV4({
    doGenerate: async () => next(),
    async doStream() {
      const { content, finishReason } = next();
      return {
        stream: ReadableStream.from([...content.flatMap(inParts), { type: "finish", finishReason, usage }]),
      };
    },
  });
}

/** Runs it by `generateText` or `streamText`, as the test's mode says. */
export async function ask(steps, { on = ledger, options, ...more } = {}) {
  const model = scripted(...steps);
  const given = { model, tools: { create_ticket }, messages: asking, stopWhen: isStepCount(9), ...more };
  const settings = guard(on, { ...ids, ...options }, given);
  let failed;
  const onError = ({ error }) => {
    failed = error;
  };
  const result = await (process.env.MODE === "stream"
    ? streamText({ ...settings, onError })
    : generateText(settings));
  const saved = (await result.responseMessages.then?.(null, () => [])) ?? result.responseMessages;
  if (failed) throw failed;
  const parts = saved.flatMap((message) => message.content);
  return {
    text: await result.text,
    messages: [...given.messages, ...saved],
    parts,
    told: parts.filter((part) => part.type === "tool-result").map((part) => part.output),
    requests: parts.filter((part) => part.type === "tool-approval-request"),
    prompts: [...model.doGenerateCalls, ...model.doStreamCalls].map((each) => each.prompt),
  };
}

/** The messages that resume a paused run. */
export function answering({ messages, requests }, approved) {
  const content = requests.map(({ approvalId }) => ({
    type: "tool-approval-response",
    approvalId,
    approved,
  }));
  return JSON.parse(JSON.stringify([...messages, { role: "tool", content }]));
}
