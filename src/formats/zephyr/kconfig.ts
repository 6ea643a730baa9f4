export interface Assignment {
  /** Without `CONFIG_`. */
  name: string;
  value: string;
  line: number;
}

/** The assignments of a `.conf` fragment or a `.config`, in order. Text values lose their quotes. */
export function parseAssignments(text: string): Assignment[] {
  return text.split('\n').flatMap((source, index) => {
    const [, name, value = '', unset] =
      /^(?:SB_)?CONFIG_(\w+)=(.*)|^# (?:SB_)?CONFIG_(\w+) is not set/.exec(source.trim()) ?? [];
    const line = index + 1;
    if (unset) return [{ name: unset, value: 'n', line }];
    return name ? [{ name, value: unquote(value), line }] : [];
  });
}

export const unquote = (value: string): string =>
  value.startsWith('"') ? value.slice(1, value.lastIndexOf('"')).replace(/\\(.)/g, '$1') : value;

export const asSymbol = (name: string): string => name.toUpperCase().replace(/\W/g, '_');

/** The symbol that is on where a node with this compatible is enabled. */
export const compatibleFlag = (compatible: string): string => `DT_HAS_${asSymbol(compatible)}_ENABLED`;

/** The X of `ZEPHYR_X_MODULE`, the symbol that is on where that module is there. */
export const moduleOfFlag = (symbol: string): string | undefined => /^ZEPHYR_(\w+)_MODULE$/.exec(symbol)?.[1];

export interface Clause {
  value: string;
  /** Its own `if`, or 'y'. */
  condition: string;
  line: number;
  /** The value and its `if`, as written. */
  text: string;
}

/** One `config` block of a Kconfig file, or a `choice` under a made-up name. A symbol may have several. */
export interface Definition {
  name: string;
  line: number;
  /** Given by a symbol's home, and not by a block that only adds a default. */
  type?: string;
  /** The condition of its prompt, without which a fragment cannot assign it. */
  prompt?: string;
  /** The text of its prompt. */
  title?: string;
  help?: string;
  /** The name of the choice that it belongs to. */
  choice?: string;
  /** Its `depends on` lines, and those of the blocks around it. */
  dependencies: string[];
  defaults: Clause[];
  selects: Clause[];
  implies: Clause[];
  ranges: Clause[];
}

/** What a Kconfig file shares with the files that source it, and that it sources. */
export interface KconfigScope {
  /** Tells the file's choices from those of other files. */
  file: string;
  variables: Map<string, string>;
  blocks: Block[];
  onDefinition: (definition: Definition) => void;
  onSource?: (pattern: string, isRelative: boolean, blocks: Block[]) => void;
}

/** An open `if`, `menu` or `choice`. */
export type Block = Pick<Definition, 'dependencies' | 'choice'> & { visibleIf?: string };

function clause(text: string, line: number): Clause {
  const [, value = '', condition = 'y'] = /^("(?:[^"\\]|\\.)*"|.*?)(?:\s*\bif\b\s*(.*))?$/.exec(text) ?? [];
  return { value: unquote(value.trim()), condition, line, text };
}

function addAttribute(
  definition: Definition,
  keyword: string,
  rest: string,
  line: number,
  blocks: Block[],
): void {
  const type = /^(?:def_)?(bool|int|hex|string|tristate)$/.exec(keyword)?.[1];
  definition.type ??= type;
  if (keyword === 'depends') definition.dependencies.push(rest.replace(/^on\s+/, ''));
  else if (keyword === 'default' || keyword.startsWith('def_')) definition.defaults.push(clause(rest, line));
  else if (keyword === 'select') definition.selects.push(clause(rest, line));
  else if (keyword === 'imply') definition.implies.push(clause(rest, line));
  else if (keyword === 'range') definition.ranges.push(clause(rest, line));
  else if ((type || keyword === 'prompt') && rest !== '') {
    const { value, condition } = clause(rest, line);
    // A menu's `visible if` hides its prompts, and leaves its defaults.
    const conditions = [condition, ...blocks.flatMap(({ visibleIf }) => visibleIf ?? [])];
    const [only = 'y', ...more] = conditions.filter((each) => each !== 'y');
    definition.title = value;
    definition.prompt = more.length > 0 ? `(${[only, ...more].join(') && (')})` : only;
  }
}

/** The lines of a help text that starts at `first`. It ends before a line that is indented less than its first. */
function helpLines(lines: string[], first: number): string[] {
  const help: string[] = [];
  let margin: number | undefined;
  for (let index = first; index < lines.length; index++) {
    const text = (lines[index] ?? '').replace(/^\s+/, (blanks) => blanks.replace(/ {0,7}\t/g, '        '));
    const indent = text.search(/\S/);
    if (indent >= 0) margin ??= indent;
    if (indent === 0 || (indent > 0 && indent < (margin ?? 0))) break;
    help.push(text.slice(margin).trimEnd());
  }
  return help;
}

const TEXT_OR_COMMENT = /"(?:[^"\\]|\\.)*"|'[^']*'|#.*|\s+/g;

/** Each statement without its comment, with continued lines joined. A `help` comes with its text. */
function* statements(text: string): Generator<{ source: string; line: number; help?: string }> {
  const lines = text.split(/\r?\n/);
  for (let index = 0; index < lines.length; index++) {
    const line = index + 1;
    let source = lines[index] ?? '';
    if (source === '' || source.startsWith('#')) continue;
    while (source.endsWith('\\')) source = source.slice(0, -1) + (lines[++index] ?? '');
    source = source.replace(TEXT_OR_COMMENT, (part) => (/^["']/.test(part) ? part : ' ')).trim();
    const help = source === 'help' ? helpLines(lines, index + 1) : undefined;
    index += help?.length ?? 0;
    yield { source, line, help: help?.join('\n').trim() };
  }
}

/** Reads enough of Kconfig to say where a value comes from. It expands plain variables, and of Kconfig's functions only `normalize_upper`. */
export function readKconfig(
  text: string,
  { file, variables, onDefinition, onSource, ...scope }: KconfigScope,
): void {
  const blocks = [...scope.blocks];
  let current: Definition | undefined;
  const open = (name: string, line: number): Definition => {
    const dependencies = [...new Set(blocks.flatMap((block) => block.dependencies))];
    const choice = blocks.findLast((block) => block.choice)?.choice;
    return { name, line, choice, dependencies, defaults: [], selects: [], implies: [], ranges: [] };
  };
  for (const { source, line, help } of statements(text)) {
    if (current && help) current.help = help;
    const expanded = source.replace(/\$[({]([\w-]+)[)}]/g, (all, name) => variables.get(name) ?? all);
    const [, variable, value = ''] = /^([\w-]+)\s*:?=\s*(.*)$/.exec(expanded) ?? [];
    const [, keyword = '', rest = ''] = /^(\w+)\s*(.*)$/.exec(expanded) ?? [];
    if (variable)
      variables.set(
        variable,
        value.replace(/^\$\(normalize_upper,(.*)\)$/, (_all, name) => asSymbol(name)),
      );
    else if (/^(menuconfig|config|configdefault)$/.test(keyword)) {
      current = open(rest, line);
      onDefinition(current);
    } else if (keyword === 'choice') {
      current = open(`<choice ${rest || `${file}:${line}`}>`, line);
      onDefinition(current);
      blocks.push({ dependencies: current.dependencies, choice: current.name });
    } else if (keyword === 'menu') {
      current = { ...open('', line), dependencies: [] };
      blocks.push({ dependencies: current.dependencies });
    } else if (/^(if|end(if|menu|choice)|comment|o?r?source)$/.test(keyword)) {
      current = undefined;
      if (keyword === 'if') blocks.push({ dependencies: [rest] });
      else if (keyword.startsWith('end')) blocks.pop();
      else if (keyword !== 'comment') onSource?.(unquote(rest), /^o?r/.test(keyword), blocks);
    } else if (keyword === 'visible')
      Object.assign(blocks.at(-1) ?? {}, { visibleIf: rest.replace(/^if\s+/, '') });
    else if (current) addAttribute(current, keyword, rest, line, blocks);
  }
}

/** The definitions of one file by itself. */
export function parseDefinitions(text: string, file = ''): Definition[] {
  const definitions: Definition[] = [];
  readKconfig(text, {
    file,
    variables: new Map(),
    blocks: [],
    onDefinition: (found) => definitions.push(found),
  });
  return definitions;
}
