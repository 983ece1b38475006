// A recipe's approver pauses the run as the SDK's own approvals do, and beside them.
import type {
  GenericToolApprovalFunction,
  ModelMessage,
  SingleToolApprovalFunction,
  ToolApprovalConfiguration,
  ToolApprovalStatus,
  ToolSet,
} from "ai";
import type { Schemas } from "../types.js";
import { answers } from "./history.js";
import type { Call } from "./tools.js";

// The request's reason is saved with the messages, and is how its answer is known to be the approver's.
const ASKS = "Trueup asks for the approval of ";

type Config = ToolApprovalConfiguration<ToolSet, unknown>;
type ForAll = GenericToolApprovalFunction<ToolSet, never, unknown>;
type ForOne = SingleToolApprovalFunction<unknown, unknown, unknown>;
type Ask = (call: Call, messages: ModelMessage[]) => Promise<Schemas["Guarded"] | undefined>;

export function approverAnswers(messages: ModelMessage[]) {
  return answers(messages).filter(({ reason }) => reason?.startsWith(ASKS));
}

export function approverSaid(messages: ModelMessage[], toolCallId: string): boolean | undefined {
  return approverAnswers(messages).find(({ call }) => call.toolCallId === toolCallId)?.approved;
}

/** The bot's own approval comes first. The SDK pauses a call once, so the approver then has only the card. */
export function withApprover(own: Config | undefined, tools: ToolSet, ask: Ask): Config {
  async function decide(status: ToolApprovalStatus, call: Call, messages: ModelMessage[]) {
    const type = typeof status === "object" ? status?.type : status;
    const resumed = answers(messages).some((answer) => answer.call.toolCallId === call.toolCallId);
    if (type === "denied" || type === "user-approval" || resumed) return status;
    const step = await ask(call, messages);
    if (step?.outcome !== "awaiting_approval" || !step.card) return status;
    return { type: "user-approval", reason: `${ASKS}${step.approver}.` } as const;
  }

  if (typeof own === "function") {
    const forAll: ForAll = async (event) => decide(await own(event), event.toolCall, event.messages);
    return forAll as Config;
  }
  const entries = Object.entries(tools).map(([toolName, tool]) => {
    const rule = own && Object.hasOwn(own, toolName) ? own[toolName] : undefined;
    const forOne: ForOne = async (input, options) => {
      const { toolCallId, messages, toolContext: context } = options;
      let status = typeof rule === "function" ? await (rule as ForOne)(input, options) : rule;
      if (rule == null) {
        const needs = tool.needsApproval;
        const needed =
          typeof needs === "function" ? needs(input as never, { toolCallId, messages, context }) : needs;
        status = (await needed) ? "user-approval" : undefined;
      }
      return decide(status, { toolName, toolCallId, input }, messages);
    };
    return [toolName, forOne];
  });
  return { ...own, ...Object.fromEntries(entries) };
}
