// Puts each tool's `execute` behind the ledger.
import { asSchema, type ModelMessage, type Tool, type ToolExecutionOptions } from "ai";
import { type Guarded, type GuardedCall, type Guarding, guard } from "../guarding.js";
import type { Json, Outcome } from "../types.js";
import { approverSaid } from "./approval.js";

/** A tool's output in the place of its own result, when it did not run or is not done. */
export interface Notice {
  trueup: string;
  outcome: Outcome;
}

export interface ToolRules {
  /** The tools that write nothing. MCP's `readOnlyHint` counts too. */
  read_only?: string[];
  /** For each tool, whether an error, thrown or returned, proves that nothing was written. */
  refused?: Record<string, (error: unknown) => boolean>;
  /** For each tool, whether a result shows the write. */
  done?: Record<string, (result: never) => boolean>;
}

export type Call = { toolCallId: string; toolName: string; input: unknown };
export type TurnFor = (call: Call, messages: ModelMessage[]) => Guarding;
type Options = ToolExecutionOptions<unknown>;

export function isNotice(output: unknown): output is Notice {
  return isObject(output) && typeof output.trueup === "string" && "outcome" in output;
}

/** The others run at the provider or in the browser, or are the SDK's own. */
export function runsHere(tool: Tool | undefined): tool is Tool {
  return (
    !!tool?.execute && !(Symbol.for("vercel.ai.toolSearch") in tool || "experimental_toolCaller" in tool)
  );
}

export async function describeCall(tool: Tool, call: Call, rules: ToolRules) {
  const { properties, additionalProperties } = await asSchema(tool.inputSchema).jsonSchema;
  const hints = tool.metadata?.annotations;
  return {
    tool: call.toolName,
    arguments: isObject(call.input) ? call.input : { input: call.input },
    accepts: properties && !additionalProperties ? Object.keys(properties) : null,
    read_only: !!rules.read_only?.includes(call.toolName) || (isObject(hints) && hints.readOnlyHint === true),
    call_id: call.toolCallId,
  } satisfies GuardedCall;
}

export function guardTool(toolName: string, tool: Tool, rules: ToolRules, turnFor: TurnFor): Tool {
  async function execute(input: unknown, options: Options, progress?: (output: unknown) => void) {
    const call = { toolName, toolCallId: options.toolCallId, input };
    const { tool: name, arguments: given, ...described } = await describeCall(tool, call, rules);
    const run = async (marked: Json) => {
      const result = tool.execute?.(isObject(input) ? marked : marked.input, options);
      if (!(Symbol.asyncIterator in Object(result))) return result;
      let last: unknown;
      for await (last of result) progress?.(last);
      return last;
    };
    const step = await guard(turnFor(call, options.messages), name, given, run, {
      ...described,
      approved: approverSaid(options.messages, call.toolCallId),
      refused: ownEntry(rules.refused, name),
      done: ownEntry(rules.done, name) as ((result: unknown) => boolean) | undefined,
      signal: options.abortSignal,
    });
    return asOutput(step);
  }

  /** The SDK shows each value that a generator yields, and takes the last as the result. */
  function executeInParts(input: unknown, options: Options) {
    const parts: unknown[] = [];
    return new ReadableStream({
      async start(out) {
        const output = await execute(input, options, (part) => {
          parts[0] = part;
          out.enqueue(part);
        });
        if (!parts.includes(output)) out.enqueue(output);
        out.close();
      },
    });
  }

  const inParts = tool.execute?.constructor.name === "AsyncGeneratorFunction";
  return {
    ...tool,
    execute: inParts ? executeInParts : (input: unknown, options: Options) => execute(input, options),
    toModelOutput(result) {
      const { output } = result;
      if (isNotice(output)) return { type: "text", value: output.trueup };
      if (tool.toModelOutput) return tool.toModelOutput(result);
      if (typeof output === "string") return { type: "text", value: output };
      return { type: "json", value: JSON.parse(JSON.stringify(output) ?? "null") };
    },
  } as Tool;
}

export function ownEntry<T>(table: Record<string, T> | undefined, name: string): T | undefined {
  return table && Object.hasOwn(table, name) ? table[name] : undefined;
}

/** Only a refusal is thrown. A model takes an error as a reason to try again. */
function asOutput(step: Guarded): unknown {
  if (step.ran && !step.key && "error" in step) throw step.error;
  if (step.ran && (!step.key || step.outcome === "done") && "result" in step) return step.result;
  if (step.is_error) throw new Error(step.text, { cause: step.error });
  return { trueup: step.text, outcome: step.outcome } satisfies Notice;
}

function isObject(value: unknown): value is Json {
  return Object.prototype.toString.call(value) === "[object Object]";
}
