import { Cursor, endsWord } from './cursor';
import type { YamlList, YamlMap, YamlNode, YamlScalar } from './node';
import { buildMap } from './node';
import {
  isFlowIndicator,
  readBlockScalar,
  readPlain,
  readPlainLine,
  readQuoted,
  startsPlain,
} from './scalars';

const MAX_DEPTH = 100;
/** Counts what an alias repeats as well, so a few lines cannot expand without end. */
const MAX_NODES = 500_000;

const INVISIBLE: [RegExp, string][] = [
  [/[^\t\n -\uffff]/, 'a control character is not allowed'],
  // Valid YAML, but as text: pasted from a web page, it silently changes the structure.
  [/^ *(- *|[\w-]+: *)?\u00a0/m, 'a no-break space stands where a plain space is needed; type it again'],
];

/** What precedes a block node, which decides what may start on the same line. */
type Position = 'item' | 'value' | 'inline';

interface Anchored {
  node: YamlNode;
  size: number;
  depth: number;
}

/**
 * Reads one YAML 1.2 document, with merge keys. It gives the right value or throws a FormatError:
 * tags, `?` keys, collections as keys and further documents are refused, never guessed at.
 */
export function parseYaml(source: string): YamlNode {
  return new Parser(new Cursor(source.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n'))).document();
}

class Parser {
  private readonly anchors = new Map<string, Anchored>();
  private nodes = 0;
  private depth = 0;
  private deepest = 0;

  constructor(private readonly cursor: Cursor) {}

  document(): YamlNode {
    const { cursor } = this;
    this.refuseInvisibleCharacters();
    cursor.skipToContent();
    if (cursor.column === 0 && cursor.peek() === '%') {
      if (!/^%YAML[ \t]+1\.[12]([ \t]+(#.*)?)?$/.test(cursor.takeRestOfLine())) {
        cursor.refuse('only the %YAML directive is supported');
      }
      cursor.skipToContent();
      if (!cursor.atMarker('---')) cursor.refuse('"---" must follow a directive');
    }
    if (cursor.atMarker('---')) cursor.position += 3;
    const root = this.blockNode(-1, 'inline');
    cursor.skipToContent();
    if (!cursor.atDocumentEnd) cursor.refuse('this line fits nothing above it; check its indentation');
    if (cursor.atMarker('...')) cursor.position += 3;
    cursor.skipToContent();
    if (cursor.peek() !== '') cursor.refuse('only one document is supported');
    return root;
  }

  private refuseInvisibleCharacters(): void {
    const { text } = this.cursor;
    for (const [pattern, reason] of INVISIBLE) {
      const found = text.search(pattern);
      if (found >= 0) this.cursor.refuse(reason, text.slice(0, found).split('\n').length);
    }
  }

  private blockNode(parentIndent: number, place: Position): YamlNode {
    const { cursor } = this;
    const line = cursor.line;
    cursor.skipToContent();
    if (cursor.atDocumentEnd) return this.scalar('', true, line);
    const { startsLine } = cursor;
    if (startsLine && cursor.indent <= parentIndent) {
      const isOwnList = place === 'value' && cursor.indent === parentIndent && cursor.atIndicator('-');
      return isOwnList ? this.blockList() : this.scalar('', true, line);
    }
    if (startsLine || place === 'item') {
      if (cursor.atIndicator('-')) return this.blockList();
      if (this.atKey()) return this.blockMap();
    }
    if (cursor.peek() === '&') {
      return this.anchored(() => this.blockNode(parentIndent, place === 'item' ? 'inline' : place));
    }
    if (cursor.peek() === '|' || cursor.peek() === '>') {
      const start = cursor.line;
      return this.scalar(readBlockScalar(cursor, parentIndent), false, start);
    }
    const node = this.flowNode(parentIndent, false);
    cursor.expectLineEnd();
    return node;
  }

  /** Calls `readEntry` for each line that starts in the current column and passes `belongs`. */
  private eachBlockEntry(readEntry: (indent: number) => void, belongs: () => boolean): void {
    const { cursor } = this;
    const indent = cursor.column;
    this.nested(() => {
      do {
        if (cursor.before.includes('\t')) cursor.refuse('a tab cannot indent; use spaces');
        readEntry(indent);
        cursor.skipToContent();
        if (cursor.atDocumentEnd) return;
        if (cursor.before.includes('\t')) cursor.refuse('a tab cannot indent; use spaces');
        if (cursor.column > indent) cursor.refuse('this line is indented more than its neighbours');
      } while (cursor.column === indent && belongs());
    });
  }

  private blockList(): YamlList {
    const { cursor } = this;
    const list: YamlList = { kind: 'list', line: cursor.line, items: [] };
    const readItem = (indent: number): void => {
      cursor.position++;
      list.items.push(this.blockNode(indent, 'item'));
    };
    this.eachBlockEntry(readItem, () => cursor.atIndicator('-'));
    return list;
  }

  private blockMap(): YamlMap {
    const { cursor } = this;
    const line = cursor.line;
    const pairs: [YamlNode, YamlNode][] = [];
    const readPair = (indent: number): void => {
      const key = this.key();
      cursor.skipBlanks();
      cursor.position++;
      pairs.push([key, this.blockNode(indent, 'value')]);
    };
    this.eachBlockEntry(readPair, () => this.atKey() || cursor.refuse('expected "key: value"'));
    return buildMap(pairs, line);
  }

  private atKey(): boolean {
    const { cursor } = this;
    const start = cursor.mark();
    if (cursor.peek() === '&') this.anchorName();
    cursor.skipBlanks();
    const textStart = cursor.position;
    if (cursor.peek() === '*') this.anchorName();
    else if (cursor.peek() === '"' || cursor.peek() === "'") readQuoted(cursor, -1);
    else if (startsPlain(cursor, false)) readPlainLine(cursor, false);
    const hasText = cursor.position > textStart;
    cursor.skipBlanks();
    const found = hasText && cursor.line === start.line && cursor.atIndicator(':');
    cursor.rewind(start);
    return found;
  }

  private key(): YamlNode {
    const { cursor } = this;
    cursor.skipBlanks();
    if (cursor.peek() === '&') return this.anchored(() => this.key());
    if (!startsPlain(cursor, false)) return this.flowNode(-1, false);
    return this.scalar(readPlainLine(cursor, false), true, cursor.line);
  }

  private flowNode(parentIndent: number, inFlow: boolean): YamlNode {
    const { cursor } = this;
    const { line } = cursor;
    const char = cursor.peek();
    if (char === '*') return this.alias();
    if (char === '&') return this.anchored(() => this.optionalFlowNode(parentIndent));
    if (char === '[') return this.flowList(parentIndent);
    if (char === '{') return this.flowMap(parentIndent);
    if (char === '"' || char === "'") return this.scalar(readQuoted(cursor, parentIndent), false, line);
    if (startsPlain(cursor, inFlow)) return this.scalar(readPlain(cursor, parentIndent, inFlow), true, line);
    if (char === '!') cursor.refuse('tags are not supported; put the value in quotes');
    if (char === '?') cursor.refuse('"?" keys are not supported');
    return cursor.refuse(`a value cannot start with "${char}"; put it in quotes`);
  }

  private optionalFlowNode(parentIndent: number): YamlNode {
    const { cursor } = this;
    cursor.skipToContent();
    const isEmpty = cursor.atDocumentEnd || ',]}'.includes(cursor.peek());
    return isEmpty ? this.scalar('', true, cursor.line) : this.flowNode(parentIndent, true);
  }

  /** Calls `add` for each `node` or `key: value` up to the closing bracket. */
  private eachFlowEntry(parentIndent: number, add: (first: YamlNode, value?: YamlNode) => void): void {
    const { cursor } = this;
    const { line } = cursor;
    const open = cursor.peek();
    const close = open === '[' ? ']' : '}';
    const next = (): string => {
      cursor.skipToContent();
      if (cursor.atDocumentEnd) cursor.refuse(`"${open}" is never closed`, line);
      return cursor.peek();
    };
    cursor.position++;
    this.nested(() => {
      while (next() !== close) {
        const first = this.flowNode(parentIndent, true);
        if (next() === ':' && (open === '{' || cursor.line === first.line)) {
          cursor.position++;
          add(first, this.optionalFlowNode(parentIndent));
        } else add(first);
        if (next() === ',') cursor.position++;
        else if (cursor.peek() !== close)
          cursor.refuse(`expected "," or "${close}" for the "${open}" of line ${line}`);
      }
    });
    cursor.position++;
  }

  private flowList(parentIndent: number): YamlList {
    const list: YamlList = { kind: 'list', line: this.cursor.line, items: [] };
    this.eachFlowEntry(parentIndent, (first, value) => {
      list.items.push(value ? buildMap([[first, value]], first.line) : first);
    });
    return list;
  }

  private flowMap(parentIndent: number): YamlMap {
    const { line } = this.cursor;
    const pairs: [YamlNode, YamlNode][] = [];
    this.eachFlowEntry(parentIndent, (key, value) =>
      pairs.push([key, value ?? this.scalar('', true, key.line)]),
    );
    return buildMap(pairs, line);
  }

  private anchorName(): string {
    const { cursor } = this;
    const start = ++cursor.position;
    while (!endsWord(cursor.peek()) && !isFlowIndicator(cursor.peek())) cursor.position++;
    if (cursor.position === start) cursor.refuse('an anchor needs a name; put the value in quotes');
    return cursor.text.slice(start, cursor.position);
  }

  private anchored(read: () => YamlNode): YamlNode {
    const { cursor, nodes, deepest } = this;
    const name = this.anchorName();
    cursor.skipBlanks();
    if (cursor.peek() === '*' || cursor.peek() === '&')
      cursor.refuse('an anchor must be followed by a value');
    // An alias inside the node would mean the node itself, not an earlier one of that name.
    this.anchors.delete(name);
    this.deepest = this.depth;
    const node = this.nested(read);
    const anchored = { node, size: this.nodes - nodes, depth: this.deepest - this.depth };
    if (!this.anchors.has(name)) this.anchors.set(name, anchored);
    this.deepest = Math.max(deepest, this.deepest);
    return node;
  }

  private alias(): YamlNode {
    const name = this.anchorName();
    const anchored = this.anchors.get(name);
    if (!anchored)
      return this.cursor.refuse(`no anchor "&${name}" ends above; put the value in quotes if it is text`);
    this.count(anchored.size, this.depth + anchored.depth);
    return anchored.node;
  }

  private scalar(text: string, plain: boolean, line: number): YamlScalar {
    this.count(1, this.depth);
    return { kind: 'scalar', line, text, plain };
  }

  private nested<T>(read: () => T): T {
    this.count(1, ++this.depth);
    const result = read();
    this.depth--;
    return result;
  }

  private count(nodes: number, depth: number): void {
    this.nodes += nodes;
    this.deepest = Math.max(this.deepest, depth);
    if (this.nodes > MAX_NODES) this.cursor.refuse(`the document has more than ${MAX_NODES} values`);
    if (depth > MAX_DEPTH) this.cursor.refuse(`the document is nested more than ${MAX_DEPTH} deep`);
  }
}
