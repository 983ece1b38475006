// Reads the AI SDK's messages.
import type { AssistantContent, ModelMessage, ToolCallPart, ToolContent } from "ai";

type Part = Exclude<AssistantContent, string>[number] | ToolContent[number];

/** What the person last wrote. */
export function lastText(messages: ModelMessage[]): string {
  const content = messages.findLast((message) => message.role === "user")?.content ?? "";
  return typeof content === "string"
    ? content
    : content.flatMap((part) => (part.type === "text" ? [part.text] : [])).join("\n");
}

/** The first tool call since then. It stays when a paused run is resumed, and changes when the model starts afresh. */
export function firstCall(messages: ModelMessage[]): ToolCallPart | undefined {
  const since = messages.slice(messages.findLastIndex((message) => message.role === "user") + 1);
  return partsOf(since).find((part) => part.type === "tool-call");
}

/** The answers that resume a paused run. The SDK looks for them in the last message alone. */
export function answers(messages: ModelMessage[]) {
  const given = partsOf(messages.slice(-1)).filter((part) => part.type === "tool-approval-response");
  const newest = given.length ? partsOf(messages).reverse() : [];
  return given.flatMap(({ approvalId, approved }) => {
    const request = newest
      .filter((part) => part.type === "tool-approval-request")
      .find((part) => part.approvalId === approvalId);
    const call = newest
      .filter((part) => part.type === "tool-call")
      .find((part) => part.toolCallId === request?.toolCallId);
    return call && !request?.isAutomatic ? [{ call, approved, reason: request?.reason }] : [];
  });
}

function partsOf(messages: ModelMessage[]): Part[] {
  return messages.flatMap<Part>(({ role, content }) =>
    (role === "assistant" || role === "tool") && typeof content !== "string" ? content : [],
  );
}
