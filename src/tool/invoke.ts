import type { JsonObject } from '../formats/json/value';
import { Failure, toFailure } from '../system/failure';
import type { FailureCode } from '../system/failure-codes';
import type { ToolContext } from './context';
import { mayCall, type Tool } from './tool';
import { trimResult } from './trim';
import { validateArguments } from './validate';

export type ToolResult = JsonObject &
  ({ success: true } | { success: false; code: FailureCode; error: string });

export interface Outcome {
  result: ToolResult;
  json: string;
}

async function runInLane(tool: Tool, args: JsonObject, context: ToolContext, lane: string): Promise<object> {
  const { lanes } = context.connection;
  const previous = lanes.get(lane);
  const turn = new Promise<void>((resolve) => {
    context.leaveLane = (): void => {
      if (lanes.get(lane) === turn) lanes.delete(lane);
      resolve();
    };
  });
  lanes.set(lane, turn);
  try {
    await previous;
    context.signal.throwIfAborted();
    return await tool.run(args, context);
  } finally {
    context.leaveLane();
  }
}

/** A wait that outlasts its client ends in a cancel, which would stop the job. */
function withWaitCapped(args: JsonObject, { maxWaitS = Infinity }: ToolContext): JsonObject {
  return typeof args.wait_s === 'number' && args.wait_s > maxWaitS ? { ...args, wait_s: maxWaitS } : args;
}

async function forbid(tool: Tool, given: JsonObject, context: ToolContext): Promise<Failure> {
  const message = `${tool.name} needs the operate role, and yours is read. Ask the server's owner.`;
  const refusal = new Failure('FORBIDDEN', message);
  try {
    await tool.onForbidden?.(validateArguments(tool.parameters, given), context, refusal);
  } catch {
    // The answer is the same, whatever else is wrong with the call.
  }
  return refusal;
}

/** The one way to call a tool, from MCP and from a terminal. It never rejects. */
export async function invoke(tool: Tool, given: JsonObject, context: ToolContext): Promise<Outcome> {
  try {
    if (!mayCall(context.caller, tool)) throw await forbid(tool, given, context);
    const args = withWaitCapped(validateArguments(tool.parameters, given), context);
    const lane = tool.lane?.(args);
    const fields = await (lane === undefined
      ? tool.run(args, context)
      : runInLane(tool, args, context, lane));
    return trimResult<ToolResult>({ success: true, ...fields });
  } catch (thrown) {
    const { code, message, details } = toFailure(thrown);
    if (code === 'INTERNAL_ERROR') console.error(thrown);
    return trimResult<ToolResult>({ success: false, code, error: message, ...details });
  }
}
