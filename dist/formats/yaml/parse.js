"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.parseYaml = parseYaml;
const cursor_1 = require("./cursor");
const node_1 = require("./node");
const scalars_1 = require("./scalars");
const MAX_DEPTH = 100;
const MAX_NODES = 500_000;
const INVISIBLE = [
    [/[^\t\n -\uffff]/, 'a control character is not allowed'],
    [/^ *(- *|[\w-]+: *)?\u00a0/m, 'a no-break space stands where a plain space is needed; type it again'],
];
function parseYaml(source) {
    return new Parser(new cursor_1.Cursor(source.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n'))).document();
}
class Parser {
    cursor;
    anchors = new Map();
    nodes = 0;
    depth = 0;
    deepest = 0;
    constructor(cursor) {
        this.cursor = cursor;
    }
    document() {
        const { cursor } = this;
        this.refuseInvisibleCharacters();
        cursor.skipToContent();
        if (cursor.column === 0 && cursor.peek() === '%') {
            if (!/^%YAML[ \t]+1\.[12]([ \t]+(#.*)?)?$/.test(cursor.takeRestOfLine())) {
                cursor.refuse('only the %YAML directive is supported');
            }
            cursor.skipToContent();
            if (!cursor.atMarker('---'))
                cursor.refuse('"---" must follow a directive');
        }
        if (cursor.atMarker('---'))
            cursor.position += 3;
        const root = this.blockNode(-1, 'inline');
        cursor.skipToContent();
        if (!cursor.atDocumentEnd)
            cursor.refuse('this line fits nothing above it; check its indentation');
        if (cursor.atMarker('...'))
            cursor.position += 3;
        cursor.skipToContent();
        if (cursor.peek() !== '')
            cursor.refuse('only one document is supported');
        return root;
    }
    refuseInvisibleCharacters() {
        const { text } = this.cursor;
        for (const [pattern, reason] of INVISIBLE) {
            const found = text.search(pattern);
            if (found >= 0)
                this.cursor.refuse(reason, text.slice(0, found).split('\n').length);
        }
    }
    blockNode(parentIndent, place) {
        const { cursor } = this;
        const line = cursor.line;
        cursor.skipToContent();
        if (cursor.atDocumentEnd)
            return this.scalar('', true, line);
        const { startsLine } = cursor;
        if (startsLine && cursor.indent <= parentIndent) {
            const isOwnList = place === 'value' && cursor.indent === parentIndent && cursor.atIndicator('-');
            return isOwnList ? this.blockList() : this.scalar('', true, line);
        }
        if (startsLine || place === 'item') {
            if (cursor.atIndicator('-'))
                return this.blockList();
            if (this.atKey())
                return this.blockMap();
        }
        if (cursor.peek() === '&') {
            return this.anchored(() => this.blockNode(parentIndent, place === 'item' ? 'inline' : place));
        }
        if (cursor.peek() === '|' || cursor.peek() === '>') {
            const start = cursor.line;
            return this.scalar((0, scalars_1.readBlockScalar)(cursor, parentIndent), false, start);
        }
        const node = this.flowNode(parentIndent, false);
        cursor.expectLineEnd();
        return node;
    }
    eachBlockEntry(readEntry, belongs) {
        const { cursor } = this;
        const indent = cursor.column;
        this.nested(() => {
            do {
                if (cursor.before.includes('\t'))
                    cursor.refuse('a tab cannot indent; use spaces');
                readEntry(indent);
                cursor.skipToContent();
                if (cursor.atDocumentEnd)
                    return;
                if (cursor.before.includes('\t'))
                    cursor.refuse('a tab cannot indent; use spaces');
                if (cursor.column > indent)
                    cursor.refuse('this line is indented more than its neighbours');
            } while (cursor.column === indent && belongs());
        });
    }
    blockList() {
        const { cursor } = this;
        const list = { kind: 'list', line: cursor.line, items: [] };
        const readItem = (indent) => {
            cursor.position++;
            list.items.push(this.blockNode(indent, 'item'));
        };
        this.eachBlockEntry(readItem, () => cursor.atIndicator('-'));
        return list;
    }
    blockMap() {
        const { cursor } = this;
        const line = cursor.line;
        const pairs = [];
        const readPair = (indent) => {
            const key = this.key();
            cursor.skipBlanks();
            cursor.position++;
            pairs.push([key, this.blockNode(indent, 'value')]);
        };
        this.eachBlockEntry(readPair, () => this.atKey() || cursor.refuse('expected "key: value"'));
        return (0, node_1.buildMap)(pairs, line);
    }
    atKey() {
        const { cursor } = this;
        const start = cursor.mark();
        if (cursor.peek() === '&')
            this.anchorName();
        cursor.skipBlanks();
        const textStart = cursor.position;
        if (cursor.peek() === '*')
            this.anchorName();
        else if (cursor.peek() === '"' || cursor.peek() === "'")
            (0, scalars_1.readQuoted)(cursor, -1);
        else if ((0, scalars_1.startsPlain)(cursor, false))
            (0, scalars_1.readPlainLine)(cursor, false);
        const hasText = cursor.position > textStart;
        cursor.skipBlanks();
        const found = hasText && cursor.line === start.line && cursor.atIndicator(':');
        cursor.rewind(start);
        return found;
    }
    key() {
        const { cursor } = this;
        cursor.skipBlanks();
        if (cursor.peek() === '&')
            return this.anchored(() => this.key());
        if (!(0, scalars_1.startsPlain)(cursor, false))
            return this.flowNode(-1, false);
        return this.scalar((0, scalars_1.readPlainLine)(cursor, false), true, cursor.line);
    }
    flowNode(parentIndent, inFlow) {
        const { cursor } = this;
        const { line } = cursor;
        const char = cursor.peek();
        if (char === '*')
            return this.alias();
        if (char === '&')
            return this.anchored(() => this.optionalFlowNode(parentIndent));
        if (char === '[')
            return this.flowList(parentIndent);
        if (char === '{')
            return this.flowMap(parentIndent);
        if (char === '"' || char === "'")
            return this.scalar((0, scalars_1.readQuoted)(cursor, parentIndent), false, line);
        if ((0, scalars_1.startsPlain)(cursor, inFlow))
            return this.scalar((0, scalars_1.readPlain)(cursor, parentIndent, inFlow), true, line);
        if (char === '!')
            cursor.refuse('tags are not supported; put the value in quotes');
        if (char === '?')
            cursor.refuse('"?" keys are not supported');
        return cursor.refuse(`a value cannot start with "${char}"; put it in quotes`);
    }
    optionalFlowNode(parentIndent) {
        const { cursor } = this;
        cursor.skipToContent();
        const isEmpty = cursor.atDocumentEnd || ',]}'.includes(cursor.peek());
        return isEmpty ? this.scalar('', true, cursor.line) : this.flowNode(parentIndent, true);
    }
    eachFlowEntry(parentIndent, add) {
        const { cursor } = this;
        const { line } = cursor;
        const open = cursor.peek();
        const close = open === '[' ? ']' : '}';
        const next = () => {
            cursor.skipToContent();
            if (cursor.atDocumentEnd)
                cursor.refuse(`"${open}" is never closed`, line);
            return cursor.peek();
        };
        cursor.position++;
        this.nested(() => {
            while (next() !== close) {
                const first = this.flowNode(parentIndent, true);
                if (next() === ':' && (open === '{' || cursor.line === first.line)) {
                    cursor.position++;
                    add(first, this.optionalFlowNode(parentIndent));
                }
                else
                    add(first);
                if (next() === ',')
                    cursor.position++;
                else if (cursor.peek() !== close)
                    cursor.refuse(`expected "," or "${close}" for the "${open}" of line ${line}`);
            }
        });
        cursor.position++;
    }
    flowList(parentIndent) {
        const list = { kind: 'list', line: this.cursor.line, items: [] };
        this.eachFlowEntry(parentIndent, (first, value) => {
            list.items.push(value ? (0, node_1.buildMap)([[first, value]], first.line) : first);
        });
        return list;
    }
    flowMap(parentIndent) {
        const { line } = this.cursor;
        const pairs = [];
        this.eachFlowEntry(parentIndent, (key, value) => pairs.push([key, value ?? this.scalar('', true, key.line)]));
        return (0, node_1.buildMap)(pairs, line);
    }
    anchorName() {
        const { cursor } = this;
        const start = ++cursor.position;
        while (!(0, cursor_1.endsWord)(cursor.peek()) && !(0, scalars_1.isFlowIndicator)(cursor.peek()))
            cursor.position++;
        if (cursor.position === start)
            cursor.refuse('an anchor needs a name; put the value in quotes');
        return cursor.text.slice(start, cursor.position);
    }
    anchored(read) {
        const { cursor, nodes, deepest } = this;
        const name = this.anchorName();
        cursor.skipBlanks();
        if (cursor.peek() === '*' || cursor.peek() === '&')
            cursor.refuse('an anchor must be followed by a value');
        this.anchors.delete(name);
        this.deepest = this.depth;
        const node = this.nested(read);
        const anchored = { node, size: this.nodes - nodes, depth: this.deepest - this.depth };
        if (!this.anchors.has(name))
            this.anchors.set(name, anchored);
        this.deepest = Math.max(deepest, this.deepest);
        return node;
    }
    alias() {
        const name = this.anchorName();
        const anchored = this.anchors.get(name);
        if (!anchored)
            return this.cursor.refuse(`no anchor "&${name}" ends above; put the value in quotes if it is text`);
        this.count(anchored.size, this.depth + anchored.depth);
        return anchored.node;
    }
    scalar(text, plain, line) {
        this.count(1, this.depth);
        return { kind: 'scalar', line, text, plain };
    }
    nested(read) {
        this.count(1, ++this.depth);
        const result = read();
        this.depth--;
        return result;
    }
    count(nodes, depth) {
        this.nodes += nodes;
        this.deepest = Math.max(this.deepest, depth);
        if (this.nodes > MAX_NODES)
            this.cursor.refuse(`the document has more than ${MAX_NODES} values`);
        if (depth > MAX_DEPTH)
            this.cursor.refuse(`the document is nested more than ${MAX_DEPTH} deep`);
    }
}
