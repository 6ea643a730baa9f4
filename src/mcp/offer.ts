import { suggest } from '../formats/text/nearest';
import { clip } from '../formats/text/text';
import type { Caller } from '../tool/context';
import { mayCall, type Tool } from '../tool/tool';
import { INVALID_PARAMS, RpcError } from './json-rpc';
import type { Server } from './server';

/** What the server offers to one caller. */
export interface Offer {
  tools: Tool[];
  capabilities: { tools: object; resources: object | undefined };
  instructions: string | undefined;
}

export function offerTo(caller: Caller, server: Server): Offer {
  const tools = server.tools.filter((tool) => mayCall(caller, tool));
  const names = new Set(tools.map(({ name }) => name));
  const lines = server.instructions.filter((line) => line.tools.every((name) => names.has(name)));
  return {
    tools,
    // Resources are the files of jobs, so they are for whoever may read a job's log.
    capabilities: { tools: {}, resources: names.has('build_log') ? {} : undefined },
    instructions: lines.map(({ text }) => text).join('\n') || undefined,
  };
}

/** Also finds one that the caller's role does not allow, so that the call can say so. */
export function findTool({ tools }: Server, name: unknown): Tool {
  if (typeof name !== 'string') throw new RpcError(INVALID_PARAMS, '"name" must be the name of a tool.');
  const tool = tools.find((offered) => offered.name === name || offered.aliases?.includes(name));
  if (tool) return tool;
  const names = tools.map((offered) => offered.name);
  throw new RpcError(INVALID_PARAMS, `Unknown tool "${clip(name, 80)}". ${suggest(name, names)}`);
}
