import { suggest } from '../formats/text/nearest';
import type { Tool } from '../tool/tool';
import { UsageError, unknownOption } from './options';

/** The commands that are not tools. */
export const COMMANDS: Record<string, string> = {
  stdio: 'Serve MCP on stdin and stdout. This is the default.',
  http: 'Serve Streamable HTTP at /mcp, legacy SSE at /sse and a status page at /.',
  sse: 'The same as http.',
  setup: 'Make a Zephyr workspace: setup DIR --board BOARD. See bringup setup --help.',
  init: 'Add this server to .mcp.json. --client claude-desktop, vscode, cursor, codex or gemini prints that entry instead.',
  gdb: 'Open your own gdb on a station: gdb STATION [--session-id ID] [-- GDB ARGS].',
  'apply-updates': "Apply the Blueprint queue. Made to run as a client's hook.",
};

export function findTool(tools: Tool[], command: string): Tool {
  if (command.startsWith('-')) throw unknownOption(command);
  const name = command.replaceAll('-', '_');
  const tool = tools.find((offered) => offered.name === name || offered.aliases?.includes(name));
  if (tool) return tool;
  const known = [...Object.keys(COMMANDS), ...tools.map((offered) => offered.name)];
  throw new UsageError(`Unknown command "${command}". ${suggest(command, known)}`);
}
