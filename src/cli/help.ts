import type { Parameter } from '../tool/parameter';
import { statedFallback } from '../tool/schema';
import type { Tool } from '../tool/tool';
import { COMMANDS, findTool } from './commands';
import { COMMON_OPTIONS, HTTP_OPTIONS } from './options';
import { setup } from './setup-command';
import { columns, indent } from './style';
import { commandFlags, flagName, positionalNames } from './tool-arguments';

const VALUE_NAMES: Partial<Record<Parameter['type'], string>> = {
  boolean: '',
  number: 'N',
  integer: 'N',
  list: 'TEXT…',
  words: 'ARGS',
};

const section = (title: string, rows: string[][]): string[] =>
  rows.length > 0 ? ['', `${title}:`, ...indent(columns(rows))] : [];

function optionRows(options: Record<string, readonly [string, string]>): string[][] {
  return Object.entries(options).map(([name, [value, meaning]]) => [`--${name} ${value}`, meaning]);
}

function programHelp(toolsets: Record<string, Tool[]>): string {
  const listed = new Set<Tool>();
  const toolRows = (tools: Tool[]): string[][] =>
    tools
      .filter((tool) => !listed.has(tool) && listed.add(tool))
      .map(({ name, title }) => [name.padEnd(21), title]);
  return [
    'bringup builds firmware, runs it on test stations, and tells you why it failed.',
    '',
    'Usage: bringup [COMMAND] [OPTIONS]',
    '       bringup TOOL [--ARG VALUE]… [--json]     See bringup TOOL --help.',
    '',
    '  bringup doctor',
    '  bringup build hello --board native_sim',
    '  bringup run_firmware hello --board qemu_cortex_m3 --expect "tick 3"',
    ...section('Commands', Object.entries(COMMANDS)),
    ...Object.entries(toolsets).flatMap(([name, tools]) => section(`Tools, ${name}`, toolRows(tools))),
    ...section('Options', optionRows(COMMON_OPTIONS)),
    ...section('Options of http and sse', optionRows(HTTP_OPTIONS)),
    '',
    'Exit code: 0 on success, 1 on failure, 2 on bad usage.',
  ].join('\n');
}

export function describeParameter(parameter: Parameter): string {
  const fallback = statedFallback(parameter);
  const choices = parameter.choices ? ` One of: ${parameter.choices.join(', ')}.` : '';
  return `${parameter.description}${choices}${fallback === undefined ? '' : ` Default: ${fallback}.`}`;
}

function toolHelp(tool: Tool): string {
  const parameters = Object.entries(tool.parameters);
  const [first] = positionalNames(tool);
  const spell = (name: string, { type, fallback }: Parameter): string =>
    `${flagName(fallback === true ? `no_${name}` : name)} ${VALUE_NAMES[type] ?? 'TEXT'}`.trim();
  const usage = parameters.flatMap(([name, { required }]) => {
    if (name === first) return required ? name.toUpperCase() : `[${name.toUpperCase()}]`;
    return required ? `${flagName(name)} ${name.toUpperCase()}` : [];
  });
  const rows = parameters.map(([name, parameter]) => [spell(name, parameter), describeParameter(parameter)]);
  return [
    `Usage: bringup ${[tool.name, ...usage].join(' ')} [OPTIONS]`,
    '',
    tool.description,
    ...section('Options', [
      ...rows,
      ...Object.entries(commandFlags(tool)).map(([name, meaning]) => [flagName(name), meaning]),
    ]),
    ...(parameters.some(([, { type }]) => type === 'list')
      ? ['', 'Repeat a flag that takes TEXT… for each item.']
      : []),
  ].join('\n');
}

export function showHelp(toolsets: Record<string, Tool[]>, topic: string | undefined): number {
  const isGeneral = topic === undefined || (Object.hasOwn(COMMANDS, topic) && topic !== setup.name);
  console.log(
    isGeneral ? programHelp(toolsets) : toolHelp(findTool([...Object.values(toolsets).flat(), setup], topic)),
  );
  return 0;
}
