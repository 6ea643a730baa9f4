import type { JsonObject } from '../formats/json/value';
import { joinWords } from '../formats/text/words';
import type { Parameter } from '../tool/parameter';
import type { Tool } from '../tool/tool';
import { type Flag, parseFlag, UsageError, unknownOption } from './options';

const WEST_FLAGS = new Map([
  ['-b', '--board'],
  ['-p', '--pristine'],
]);

/** What `--no-NAME` gives. */
const NEGATIONS: Partial<Record<Parameter['type'], unknown>> = { boolean: false, list: [] };

export const flagName = (name: string): string => `--${name.replaceAll('_', '-')}`;

/** The flags of a command that are no arguments of its tool, with their meanings. */
export const commandFlags = ({ name }: Tool): Record<string, string> => ({
  ...(name === 'doctor' && { strict: 'Exit with 1 if a check fails.' }),
  json: 'Print the result as one line of JSON.',
});

/** The arguments that may come without a flag, in order: the required ones, else the first, and then a board. */
export function positionalNames({ parameters }: Tool): string[] {
  const names = Object.keys(parameters);
  const required = names.filter((name) => parameters[name]?.required && parameters[name].type !== 'list');
  const first = names.slice(0, 1).filter((name) => parameters[name]?.type === 'string');
  const leading = required.length > 0 ? required : first;
  return leading.length === 1 && names[1] === 'board' ? [...leading, 'board'] : leading;
}

function flagValue({ name, value }: Flag, { type }: Parameter, left: string[]): string {
  if (value !== undefined) return value;
  if (type === 'boolean') return (/^(true|false)$/.test(left[0] ?? '') && left.shift()) || 'true';
  const next = left[0]?.startsWith('--') && type !== 'words' ? undefined : left.shift();
  if (next === undefined) throw new UsageError(`${flagName(name)} needs a value.`);
  return next;
}

function store(given: JsonObject, name: string, { type }: Parameter, value: string): void {
  const earlier = given[name];
  if (earlier === undefined) given[name] = value;
  else if (type === 'words') given[name] = `${earlier} ${value}`;
  else if (type === 'list' || type === 'records') given[name] = [earlier, value].flat();
  else throw new UsageError(`${flagName(name)} is given twice.`);
}

/** Turns a command's words into a tool's arguments. They stay text: validation converts them, as it does for any client. */
export function parseToolArguments(tool: Tool, words: string[]): { given: JsonObject; flags: Set<string> } {
  const parameters = new Map(Object.entries(tool.parameters));
  const given: JsonObject = {};
  const bare: string[] = [];
  const ownFlags = Object.keys(commandFlags(tool));
  const flags = new Set<string>();
  const left = [...words];
  for (let word = left.shift(); word !== undefined; word = left.shift()) {
    const flag = parseFlag(WEST_FLAGS.get(word) ?? word);
    const parameter = flag && parameters.get(flag.name);
    const negated = flag?.name.replace(/^no_/, '') ?? '';
    const nothing = NEGATIONS[parameters.get(negated)?.type ?? 'string'];
    if (ownFlags.some((name) => word === flagName(name))) flags.add(word.slice(2));
    else if (word === '--') {
      // As with west, what follows is for CMake.
      const [name, receiver] = [...parameters].find(([, { type }]) => type === 'words') ?? [];
      if (name && receiver) store(given, name, receiver, joinWords(['--', ...left.splice(0)]));
      else bare.push(...left.splice(0));
    } else if (parameter) store(given, flag.name, parameter, flagValue(flag, parameter, left));
    else if (nothing !== undefined && flag?.value === undefined) given[negated] = nothing;
    else if (/^--?[a-z]/i.test(word))
      throw unknownOption(
        word,
        [...parameters.keys(), ...ownFlags].map((name) => flagName(name).slice(2)),
      );
    else bare.push(word);
  }
  const open = positionalNames(tool).filter((name) => given[name] === undefined);
  for (const word of bare) {
    const name = open.shift();
    if (name === undefined)
      throw new UsageError(`Unexpected "${word}". Put text with spaces in quotes, or name its flag.`);
    given[name] = word;
  }
  return { given, flags };
}
