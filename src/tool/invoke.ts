import type { JsonObject } from '../formats/json/value';
import { Failure, toFailure } from '../system/failure';
import type { FailureCode } from '../system/failure-codes';
import type { ToolContext } from './context';
import { mayCall, type Tool } from './tool';
import { trimResult } from './trim';
import { invalidArgument, validateArguments } from './validate';

export type ToolResult = JsonObject &
  ({ success: true } | { success: false; code: FailureCode; error: string });

export interface Outcome {
  result: ToolResult;
  json: string;
}

async function runInLane(
  run: () => object | Promise<object>,
  context: ToolContext,
  lane: string,
): Promise<object> {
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
    return await run();
  } finally {
    context.leaveLane();
  }
}

/** Caps `wait_s` at --max-wait. A client that times out cancels its call, which would stop the job. */
function withWaitCapped(
  args: JsonObject,
  { maxWaitS = Infinity }: Pick<ToolContext, 'maxWaitS'>,
): JsonObject {
  return typeof args.wait_s === 'number' && args.wait_s > maxWaitS ? { ...args, wait_s: maxWaitS } : args;
}

const wrongRole = ({ name }: Tool): Failure =>
  new Failure('FORBIDDEN', `${name} needs the operate role, and yours is read. Ask the server's owner.`);

const isOffered = (name: string, { tools }: Pick<ToolContext, 'tools'>): boolean =>
  tools.some((offered) => offered.name === name);

/** Why the caller's role or the server's toolsets rule a tool out, if they do. */
export function whyForbidden(
  tool: Tool,
  context: Pick<ToolContext, 'caller' | 'tools'>,
): Failure | undefined {
  if (!mayCall(context.caller, tool)) return wrongRole(tool);
  if (isOffered(tool.name, context)) return undefined;
  return new Failure('FORBIDDEN', `This server does not offer ${tool.name}. Add its toolset to --toolsets.`);
}

/**
 * Validates a tool's arguments, and checks them against the caller's role and the server's toolsets. Every call
 * passes here, and so must arguments that a handler reads from a file. The tool's handler checks their paths.
 */
export function admitArguments<Arguments = JsonObject>(
  tool: Tool,
  given: JsonObject,
  context: Pick<ToolContext, 'caller' | 'tools' | 'maxWaitS'>,
): Arguments {
  const refusal = whyForbidden(tool, context);
  if (refusal) throw refusal;
  const args = validateArguments(tool.parameters, given);
  for (const [name, { needs }] of Object.entries(tool.parameters)) {
    if (needs && args[name] !== undefined && !isOffered(needs.tool, context))
      throw invalidArgument(name, `needs the toolset "${needs.toolset}". Add it to --toolsets.`);
  }
  return withWaitCapped(args, context) as Arguments;
}

async function forbid(tool: Tool, given: JsonObject, context: ToolContext): Promise<Failure> {
  const refusal = wrongRole(tool);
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
    const args = admitArguments(tool, given, context);
    const lane = tool.lane?.(args);
    const run = (): object | Promise<object> => tool.run(args, context, given);
    const fields = await (lane === undefined ? run() : runInLane(run, context, lane));
    return trimResult<ToolResult>({ success: true, ...fields });
  } catch (thrown) {
    const { code, message, details } = toFailure(thrown);
    if (code === 'INTERNAL_ERROR') console.error(thrown);
    return trimResult<ToolResult>({ success: false, code, error: message, ...details });
  }
}
