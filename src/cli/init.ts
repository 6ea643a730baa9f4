import { delimiter, join } from 'node:path';
import { isObject, type JsonObject, tryParseJson } from '../formats/json/value';
import { suggest } from '../formats/text/nearest';
import { Failure } from '../system/failure';
import { isFolder, readTextToRewrite, writeAtomically } from '../system/files';
import { realPath } from '../system/paths';
import { nodeProgram, pathFolders } from '../system/programs';
import type { Project } from '../system/project';
import { expectNoWords, type Options, UsageError } from './options';

const MAIN = join(__dirname, '../main.js');
/** For clients that abandon a call after a minute. */
const SAFE_WAIT_S = '50';
/** The variables by which a build finds Zephyr, its modules and its compiler, and a station its coordinator. */
const TOOLCHAIN_VARIABLE =
  /^(ZEPHYR_(BASE|SDK_INSTALL_DIR|TOOLCHAIN_VARIANT)|(EXTRA_)?ZEPHYR_(EXTRA_)?MODULES|\w+_TOOLCHAIN_PATH|TOOLCHAIN_ROOT|CROSS_COMPILE|LG_COORDINATOR)$/;

interface Launch {
  command: string;
  args: string[];
  env: Record<string, string>;
}

const asJson = (value: object): string => JSON.stringify(value, null, 2);

const underMcpServers = (launch: Launch): string => asJson({ mcpServers: { bringup: launch } });

/** A JSON string is also a TOML one. */
function asToml({ command, args, env }: Launch): string {
  const quote = (text: string): string => JSON.stringify(text);
  return [
    '[mcp_servers.bringup]',
    `command = ${quote(command)}`,
    `args = [${args.map(quote).join(', ')}]`,
    '',
    '[mcp_servers.bringup.env]',
    ...Object.entries(env).map(([name, value]) => `${name} = ${quote(value)}`),
  ].join('\n');
}

/** The clients whose entry is printed: where it goes, and how it is written. */
const PRINTED: Record<string, { file: string; entry: (launch: Launch) => string }> = {
  'claude-desktop': { file: 'claude_desktop_config.json', entry: underMcpServers },
  vscode: {
    file: '.vscode/mcp.json',
    entry: (launch) => asJson({ servers: { bringup: { type: 'stdio', ...launch } } }),
  },
  cursor: { file: '.cursor/mcp.json', entry: underMcpServers },
  codex: { file: '~/.codex/config.toml', entry: asToml },
  gemini: { file: '.gemini/settings.json', entry: underMcpServers },
};

/** This shell's toolchain variables, which a client may not pass on. Only known names are copied, so no secret lands in a file. */
function toolchainEnvironment(): Launch['env'] {
  const variables = Object.entries(process.env).flatMap(([name, value]) =>
    value && TOOLCHAIN_VARIABLE.test(name) ? [[name, value]] : [],
  );
  return { ...Object.fromEntries(variables), PATH: [...new Set(pathFolders())].join(delimiter) };
}

/** The options that `init` was given carry over to the server. */
function serverOptions(project: Project, options: Options): string[] {
  const values: Options = {
    workspace: options.workspace && project.workspace,
    config: project.configFile,
    west: project.west,
    toolsets: options.toolsets,
    'max-wait': options['max-wait'],
  };
  const valued = Object.entries(values).flatMap(([name, value]) => (value ? [`--${name}`, value] : []));
  return options['read-only'] === undefined ? valued : [...valued, '--read-only'];
}

function readServers(file: string): { text: string; settings: JsonObject; servers: JsonObject } {
  const text = readTextToRewrite(file, 'CONFIG_INVALID')?.trim() || '{}';
  const settings = tryParseJson(text);
  const servers = isObject(settings) ? (settings.mcpServers ?? {}) : undefined;
  if (isObject(settings) && isObject(servers)) return { text, settings, servers };
  throw new Failure(
    'CONFIG_INVALID',
    `${file} is not JSON with an "mcpServers" object, so it was left as it is. Fix it and run init again.`,
  );
}

function addToMcpJson(project: Project, options: Options): string {
  if (!isFolder(project.dir))
    throw new Failure('PROJECT_NOT_FOUND', `${project.dir} is no folder. Check --project.`);
  const file = realPath(join(project.dir, '.mcp.json'));
  const { text, settings, servers } = readServers(file);
  // Without --project, the server would use the --workspace folder as the project.
  const anchor = options.workspace && project.workspace !== project.dir ? ['--project', project.dir] : [];
  const env = isObject(servers.bringup) ? servers.bringup.env : undefined;
  // Claude Code starts a server in the folder where it was launched, so a relative path would fail in a subfolder.
  const bringup = { command: 'node', args: [MAIN, ...anchor, ...serverOptions(project, options)], env };
  const indentation = /^[ \t]+/m.exec(text)?.[0] ?? 2;
  writeAtomically(
    file,
    `${JSON.stringify({ ...settings, mcpServers: { ...servers, bringup } }, null, indentation)}\n`,
  );
  return file;
}

function chosenClient(words: string[]): string {
  const [flag, client = '', ...rest] = words.flatMap((word) =>
    word.startsWith('--client=') ? ['--client', word.slice(9)] : word,
  );
  expectNoWords(flag === '--client' ? rest : words);
  return flag === undefined
    ? 'claude-code'
    : client.toLowerCase().replace(/[_ ]/g, '-').replace('vs-code', 'vscode').replace(/-cli$/, '');
}

export function init(project: Project, options: Options, words: string[]): number {
  const client = chosenClient(words);
  if (client === 'claude-code') {
    console.log(`Added bringup to ${addToMcpJson(project, options)}. Restart Claude Code in that folder.`);
    return 0;
  }
  const printed = Object.hasOwn(PRINTED, client) ? PRINTED[client] : undefined;
  if (!printed)
    throw new UsageError(
      `Unknown client "${client}". ${suggest(client, ['claude-code', ...Object.keys(PRINTED)])}`,
    );
  // These clients start a server in any folder and with hardly a PATH, so everything is spelt out.
  const spelt = { 'max-wait': SAFE_WAIT_S, ...options, workspace: project.workspace };
  console.error(`Add this to ${printed.file}:`);
  console.log(
    printed.entry({
      command: nodeProgram(),
      args: [MAIN, '--project', project.dir, ...serverOptions(project, spelt)],
      env: toolchainEnvironment(),
    }),
  );
  return 0;
}
