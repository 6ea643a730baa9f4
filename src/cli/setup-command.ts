// `bringup setup`. It is declared like a tool, for its flags and help, but no server offers it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { basename } from 'node:path';
import { printable } from '../formats/text/text';
import { joinWords } from '../formats/text/words';
import { absolutePath } from '../system/paths';
import { invocationOf } from '../system/programs';
import { flag, list, optional, string } from '../tool/parameter';
import { tool } from '../tool/tool';
import type { SetupTerminal } from '../zephyr/starting/make-workspace';
import { painterFor } from './style';

const paint = painterFor(process.stderr);

/** Everything goes to stderr, so that stdout holds the result alone. */
const terminalUntil = (signal: AbortSignal): SetupTerminal => ({
  say: (text) => console.error(printable(text)),
  async run(program, args, options) {
    console.error(paint('dim', printable(`$ ${joinWords([basename(program), ...args])}`)));
    const { file, args: words, options: more } = invocationOf(program, args, options);
    const child = spawn(file, words, { ...options, ...more, signal, stdio: ['inherit', 2, 2] });
    const [code] = await once(child, 'exit').finally(() => signal.throwIfAborted());
    return code === 0;
  },
});

export const setup = tool({
  name: 'setup',
  title: 'Make a workspace',
  description:
    'Makes a Zephyr workspace with only the modules and compilers that the boards need. Run it again after a failure, or to add a board. With --west it uses that west, and installs no Python packages.',
  access: 'change',
  parameters: {
    dir: string('The folder of the workspace.'),
    board: list('A board target, such as nrf52840dk/nrf52840.'),
    zephyr: optional(string('A version, tag or branch. Default: 4.3.0.')),
    manifest_url: optional(string('A mirror of Zephyr, or a manifest of your own.')),
    no_sdk: flag("Leave out the Zephyr SDK's compilers."),
    dry_run: flag('Only show the plan.'),
  },
  async run(args, context) {
    const { WorkspaceSetup } = await import('../zephyr/starting/make-workspace');
    const dir = absolutePath(args.dir);
    const project = {
      dir,
      workspace: dir,
      stateDir: absolutePath(dir, '.bringup'),
      west: context.project.west,
    };
    const request = {
      boards: args.board,
      revision: args.zephyr,
      manifestUrl: args.manifest_url,
      withSdk: !args.no_sdk,
    };
    const steps = new WorkspaceSetup(request, { ...context, project }, terminalUntil(context.signal)).plan();
    console.error(
      printable(
        [`The plan for ${dir}:`, ...steps.map(({ title }, at) => `  ${at + 1}. ${title}`)].join('\n'),
      ),
    );
    if (args.dry_run) return {};
    for (const [at, { title, run }] of steps.entries()) {
      console.error(`\n${paint('bold', printable(`[${at + 1}/${steps.length}] ${title}`))}`);
      await run();
    }
    const next = joinWords(['bringup', 'create_app', 'apps/hello', '--board', args.board[0] ?? '']);
    return { message: `\nThe workspace is ready. In ${dir}, run bringup doctor, and then: ${next}` };
  },
});
