import { printable } from '../formats/text/text';
import { jobTiming } from '../jobs/parameters';
import { startSpareSupervisor } from '../jobs/supervisor-process';
import { type Server, STOP_SIGNALS } from '../mcp/server';
import { Failure } from '../system/failure';
import { Connection, localCaller, type ToolContext } from '../tool/context';
import { invoke, type Outcome } from '../tool/invoke';
import { findTool } from './commands';
import { ProgressBar } from './progress-bar';
import { renderResult } from './render';
import { painterFor, printableJson } from './style';
import { parseToolArguments } from './tool-arguments';

/** The first Ctrl-C cancels the call and waits for it to clean up. A second one does not wait. */
function cancelOnInterrupt(): AbortSignal {
  const controller = new AbortController();
  for (const signal of STOP_SIGNALS) {
    process.on(signal, () =>
      controller.signal.aborted ? process.exit(1) : controller.abort(new Failure('CANCELLED', 'Cancelled.')),
    );
  }
  return controller.signal;
}

function print({ result }: Outcome): void {
  const lines = renderResult(result, painterFor(process.stdout));
  if (lines.length > 0) console.log(lines.join('\n'));
  if (!result.success)
    console.error(`${painterFor(process.stderr)('red', `${result.code}:`)} ${printable(result.error)}`);
}

/** Calls a tool from a terminal, and gives the exit code. */
export async function runToolCommand(server: Server, command: string, words: string[]): Promise<number> {
  const tool = findTool(server.tools, command);
  const { given, flags } = parseToolArguments(tool, words);
  // Node takes a while to start, and can do so while the tool's code loads.
  if (tool.parameters.timeout_s === jobTiming.timeout_s) startSpareSupervisor();
  const json = flags.has('json');
  const bar = new ProgressBar(process.stderr);
  const context: ToolContext = {
    project: server.project,
    caller: localCaller(),
    connection: new Connection('terminal'),
    maxWaitS: server.maxWaitS,
    tools: server.tools,
    signal: cancelOnInterrupt(),
    progress: (progress) => bar.show(progress),
    leaveLane: () => {},
  };
  const outcome = await invoke(tool, given, context);
  bar.clear();
  if (json) console.log(printableJson(outcome.json));
  else print(outcome);
  if (outcome.result.success) return flags.has('strict') && !outcome.result.healthy ? 1 : 0;
  if (outcome.result.code !== 'INVALID_ARGUMENTS') return 1;
  if (!json) console.error(`See bringup ${tool.name} --help.`);
  return 2;
}
