#!/usr/bin/env node
import { INSTRUCTIONS, TOOLSETS } from './catalog';
import { expectNoWords, parseOptions, UsageError } from './cli/options';
import { setUpServer } from './cli/setup';
import { serveStdio } from './mcp/stdio';
import { toFailure } from './system/failure';
import { PRODUCT } from './system/identity';

/** Gives the exit code. */
async function main(argv: string[]): Promise<number> {
  const { options, words } = parseOptions(argv);
  const [command = 'stdio', ...rest] = words;
  const server = setUpServer(TOOLSETS, INSTRUCTIONS, options);
  if (options.version !== undefined) {
    console.log(PRODUCT.version);
    return 0;
  }

  if (options.help !== undefined || command === 'help') {
    const { showHelp } = await import('./cli/help');
    return showHelp(TOOLSETS, command === 'help' ? rest[0] : words[0]);
  }

  switch (command) {
    case 'stdio':
      expectNoWords(rest);
      if (process.stdin.isTTY)
        console.error('bringup: serving MCP on stdin. For the commands, see bringup --help.');
      await serveStdio(server, { sequential: options.sequential !== undefined });
      return 0;

    case 'http':
    case 'sse': {
      expectNoWords(rest);
      const { httpSettings } = await import('./cli/http-settings');
      const { serveHttp } = await import('./mcp/http/serve');
      await serveHttp(server, httpSettings(server.project, options));
      return 0;
    }

    case 'apply-updates': {
      expectNoWords(rest.filter((word) => word !== '--json'));
      const { applyUpdates } = await import('./blueprint/apply-command');
      return applyUpdates(server.project, await import('./workflows/gates'), rest.includes('--json'));
    }

    case 'gdb':
      return (await import('./cli/gdb-command')).openGdb(server.project, rest);

    case 'init':
      return (await import('./cli/init')).init(server.project, options, rest);

    case 'setup': {
      const tools = [(await import('./cli/setup-command')).setup];
      return (await import('./cli/tool-command')).runToolCommand({ ...server, tools }, command, rest);
    }

    default:
      return (await import('./cli/tool-command')).runToolCommand(server, command, rest);
  }
}

function reportFailure(error: unknown): number {
  const isUsage = error instanceof UsageError;
  console.error(
    isUsage ? `bringup: ${error.message}\nSee bringup --help.` : `bringup: ${toFailure(error).message}`,
  );
  return isUsage ? 2 : 1;
}

main(process.argv.slice(2))
  .catch(reportFailure)
  .then((code) => {
    // Exiting at once would cut off output that a pipe has not taken yet.
    process.stdout.once('error', () => process.exit(code));
    process.stdout.write('', () => process.exit(code));
    process.once('SIGTERM', () => process.exit(code));
  });
