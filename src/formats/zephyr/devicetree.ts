import type { SourceLocation } from '../diagnostics/finding';

export interface DevicetreeNode {
  path: string;
  labels: string[];
  /** Each place that opens the node, in the order they apply. */
  places: SourceLocation[];
  /** Values as written; '' for a flag. */
  properties: Map<string, { value: string; place: SourceLocation }>;
}

const TOKEN =
  /^#(?:line)? *(\d+) "([^"\n]*)".*|^[ \t]*#(?:include|define|undef|if|ifn?def|elif|else|endif)\b.*|\/\*[\s\S]*?(?:\*\/|$(?![\s\S]))|\/\/.*|"(?:[^"\\\n]|\\.){0,4096}"|&\{[^}\n]{0,512}\}|[{};\n]|[^{};"\n/&]+|./gm;
const MAX_DEPTH = 100;

/** Each statement with its terminator (`{`, `}` or `;`), and its place as the preprocessor's line marks give it. */
function* statements(
  text: string,
  firstFile: string,
): Generator<{ body: string; end: string; place: SourceLocation }> {
  let [file, line] = [firstFile, 1];
  let body = '';
  let place: SourceLocation = { file, line };
  for (const [token, markedLine, markedFile] of text.matchAll(TOKEN)) {
    if (markedFile !== undefined)
      [file, line] = [markedFile.replaceAll('\\\\', '\\'), Number(markedLine) - 1];
    else if (token === '{' || token === '}' || token === ';') {
      yield { body: body.trim(), end: token, place };
      body = '';
    } else if (token === '\n' || token.startsWith('/*')) {
      line += token.split('\n').length - 1;
      if (body !== '') body += ' ';
    } else if (
      !/^(\/\/|\s*#(include|define|undef|if|ifn?def|elif|else|endif)\b)/.test(token) &&
      (body !== '' || token.trim() !== '')
    ) {
      if (body === '') place = { file, line };
      body += token;
    }
  }
}

/** Reads devicetree source, merging the blocks that name one node. It checks nothing: Zephyr's tools do that. */
export function parseDevicetree(text: string, file: string): DevicetreeNode[] {
  const nodes = new Map<string, DevicetreeNode>();
  const labelled = new Map<string, string>();
  const open: DevicetreeNode[] = [];
  const pathOf = (name: string): string => {
    if (name.startsWith('&')) return /^&\{(.*)\}$/.exec(name)?.[1] ?? labelled.get(name.slice(1)) ?? name;
    return name === '/' ? name : `${open.at(-1)?.path.replace(/\/$/, '') ?? ''}/${name}`;
  };
  const deleteNode = (path: string): void => {
    for (const other of nodes.keys()) if (`${other}/`.startsWith(`${path}/`)) nodes.delete(other);
    for (const [label, target] of labelled) if (!nodes.has(target)) labelled.delete(label);
  };

  for (const { body, end, place } of statements(text, file)) {
    const [, deleted, subject = ''] = /^\/delete-(node|property)\/\s*(.*)/.exec(body) ?? [];
    if (end === '}') open.pop();
    else if (deleted === 'node') deleteNode(pathOf(subject));
    else if (deleted) open.at(-1)?.properties.delete(subject);
    else if (end === '{') {
      if (open.length > MAX_DEPTH) break;
      const words = body
        .replace('/omit-if-no-ref/', '')
        .split(':')
        .map((word) => word.trim());
      const path = pathOf(words.pop() ?? '');
      const node: DevicetreeNode = nodes.get(path) ?? { path, labels: [], places: [], properties: new Map() };
      node.places.push(place);
      for (const label of words.filter((word) => labelled.get(word) !== path)) {
        node.labels.push(label);
        labelled.set(label, path);
      }
      nodes.set(path, node);
      open.push(node);
    } else if (body !== '' && !body.startsWith('/')) {
      const equals = body.indexOf('=');
      const name = equals < 0 ? body : body.slice(0, equals).trim();
      const value =
        equals < 0
          ? ''
          : body
              .slice(equals + 1)
              .trim()
              .replace(/("[^"]*")|\s+/g, (_all, quoted) => quoted ?? ' ');
      open.at(-1)?.properties.set(name, { value, place });
    }
  }
  return [...nodes.values()];
}

export function stringsOf(node: DevicetreeNode, property: string): string[] {
  return [...(node.properties.get(property)?.value ?? '').matchAll(/"([^"]*)"/g)].map(
    ([, text = '']) => text,
  );
}

export const statusOf = (node: DevicetreeNode): string => stringsOf(node, 'status')[0] ?? 'okay';

/** The node that a value such as `&uart0` or `"/soc/uart@0"` names. */
export function referredNode(nodes: DevicetreeNode[], value: string): DevicetreeNode | undefined {
  const name = value.replace(/[<>&{}" ]/g, '');
  return nodes.find(({ path, labels }) => path === name || labels.includes(name));
}

/** How an overlay names the node. */
export const phandleOf = ({ labels, path }: DevicetreeNode): string => `&${labels[0] ?? `{${path}}`}`;

export const parentPath = (path: string): string => path.replace(/\/[^/]*$/, '') || '/';

/** With its unit address. */
export const nameInPath = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

export const childNodes = <Node extends { path: string }>(nodes: Node[], parent: Node): Node[] =>
  nodes.filter(({ path }) => path !== '/' && parentPath(path) === parent.path);

/** The names that `/aliases` or `/chosen` gives, with the value that each stands for. */
export function namesIn(
  nodes: DevicetreeNode[],
  holder: '/aliases' | '/chosen',
): [name: string, target: string][] {
  const properties = nodes.find(({ path }) => path === holder)?.properties ?? [];
  return [...properties].map(([name, { value }]) => [name, value]);
}

/** Those of both. */
export const aliasesOf = (nodes: DevicetreeNode[]): [name: string, target: string][] => [
  ...namesIn(nodes, '/aliases'),
  ...namesIn(nodes, '/chosen'),
];

/** `name` is such as `zephyr,console`. */
export function chosenNode(nodes: DevicetreeNode[], name: string): DevicetreeNode | undefined {
  const target = new Map(namesIn(nodes, '/chosen')).get(name);
  return target === undefined ? undefined : referredNode(nodes, target);
}

/** The table of ordinals that opens devicetree_generated.h. */
export function pathOfOrdinal(header: string, ordinal: string): string | undefined {
  return new RegExp(`^ \\* +${Number(ordinal)} +(/\\S*)`, 'm').exec(header)?.[1];
}

export interface PreprocessedLine {
  file: string;
  line: number;
  text: string;
}

/** The lines that the preprocessor wrote, each with the file and line that it came from. */
export function preprocessedLines(text: string): PreprocessedLine[] {
  let [file, line] = ['', 0];
  return text.split(/\r?\n/).flatMap((source) => {
    const [, markedLine, markedFile] = /^#(?:line)? *(\d+) "([^"]*)"/.exec(source) ?? [];
    if (markedFile === undefined) return { file, line: line++, text: source };
    [file, line] = [markedFile.replaceAll('\\\\', '\\'), Number(markedLine)];
    return { file, line, text: '' };
  });
}

/** What `/include/` and `/incbin/` name, which the preprocessor leaves to the parser. */
export const filesNamedIn = (source: string): string[] =>
  source.match(/(?<=\/(?:incbin|include)\/[\s(]{0,9}")[^"\n]+/g) ?? [];
