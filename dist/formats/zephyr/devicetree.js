"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.filesNamedIn = exports.aliasesOf = exports.childNodes = exports.nameInPath = exports.parentPath = exports.phandleOf = exports.statusOf = void 0;
exports.parseDevicetree = parseDevicetree;
exports.stringsOf = stringsOf;
exports.referredNode = referredNode;
exports.namesIn = namesIn;
exports.chosenNode = chosenNode;
exports.pathOfOrdinal = pathOfOrdinal;
exports.preprocessedLines = preprocessedLines;
const TOKEN = /^#(?:line)? *(\d+) "([^"\n]*)".*|^[ \t]*#(?:include|define|undef|if|ifn?def|elif|else|endif)\b.*|\/\*[\s\S]*?(?:\*\/|$(?![\s\S]))|\/\/.*|"(?:[^"\\\n]|\\.){0,4096}"|&\{[^}\n]{0,512}\}|[{};\n]|[^{};"\n/&]+|./gm;
const MAX_DEPTH = 100;
function* statements(text, firstFile) {
    let [file, line] = [firstFile, 1];
    let body = '';
    let place = { file, line };
    for (const [token, markedLine, markedFile] of text.matchAll(TOKEN)) {
        if (markedFile !== undefined)
            [file, line] = [markedFile.replaceAll('\\\\', '\\'), Number(markedLine) - 1];
        else if (token === '{' || token === '}' || token === ';') {
            yield { body: body.trim(), end: token, place };
            body = '';
        }
        else if (token === '\n' || token.startsWith('/*')) {
            line += token.split('\n').length - 1;
            if (body !== '')
                body += ' ';
        }
        else if (!/^(\/\/|\s*#(include|define|undef|if|ifn?def|elif|else|endif)\b)/.test(token) &&
            (body !== '' || token.trim() !== '')) {
            if (body === '')
                place = { file, line };
            body += token;
        }
    }
}
function parseDevicetree(text, file) {
    const nodes = new Map();
    const labelled = new Map();
    const open = [];
    const pathOf = (name) => {
        if (name.startsWith('&'))
            return /^&\{(.*)\}$/.exec(name)?.[1] ?? labelled.get(name.slice(1)) ?? name;
        return name === '/' ? name : `${open.at(-1)?.path.replace(/\/$/, '') ?? ''}/${name}`;
    };
    const deleteNode = (path) => {
        for (const other of nodes.keys())
            if (`${other}/`.startsWith(`${path}/`))
                nodes.delete(other);
        for (const [label, target] of labelled)
            if (!nodes.has(target))
                labelled.delete(label);
    };
    for (const { body, end, place } of statements(text, file)) {
        const [, deleted, subject = ''] = /^\/delete-(node|property)\/\s*(.*)/.exec(body) ?? [];
        if (end === '}')
            open.pop();
        else if (deleted === 'node')
            deleteNode(pathOf(subject));
        else if (deleted)
            open.at(-1)?.properties.delete(subject);
        else if (end === '{') {
            if (open.length > MAX_DEPTH)
                break;
            const words = body
                .replace('/omit-if-no-ref/', '')
                .split(':')
                .map((word) => word.trim());
            const path = pathOf(words.pop() ?? '');
            const node = nodes.get(path) ?? { path, labels: [], places: [], properties: new Map() };
            node.places.push(place);
            for (const label of words.filter((word) => labelled.get(word) !== path)) {
                node.labels.push(label);
                labelled.set(label, path);
            }
            nodes.set(path, node);
            open.push(node);
        }
        else if (body !== '' && !body.startsWith('/')) {
            const equals = body.indexOf('=');
            const name = equals < 0 ? body : body.slice(0, equals).trim();
            const value = equals < 0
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
function stringsOf(node, property) {
    return [...(node.properties.get(property)?.value ?? '').matchAll(/"([^"]*)"/g)].map(([, text = '']) => text);
}
const statusOf = (node) => stringsOf(node, 'status')[0] ?? 'okay';
exports.statusOf = statusOf;
function referredNode(nodes, value) {
    const name = value.replace(/[<>&{}" ]/g, '');
    return nodes.find(({ path, labels }) => path === name || labels.includes(name));
}
const phandleOf = ({ labels, path }) => `&${labels[0] ?? `{${path}}`}`;
exports.phandleOf = phandleOf;
const parentPath = (path) => path.replace(/\/[^/]*$/, '') || '/';
exports.parentPath = parentPath;
const nameInPath = (path) => path.slice(path.lastIndexOf('/') + 1);
exports.nameInPath = nameInPath;
const childNodes = (nodes, parent) => nodes.filter(({ path }) => path !== '/' && (0, exports.parentPath)(path) === parent.path);
exports.childNodes = childNodes;
function namesIn(nodes, holder) {
    const properties = nodes.find(({ path }) => path === holder)?.properties ?? [];
    return [...properties].map(([name, { value }]) => [name, value]);
}
const aliasesOf = (nodes) => [
    ...namesIn(nodes, '/aliases'),
    ...namesIn(nodes, '/chosen'),
];
exports.aliasesOf = aliasesOf;
function chosenNode(nodes, name) {
    const target = new Map(namesIn(nodes, '/chosen')).get(name);
    return target === undefined ? undefined : referredNode(nodes, target);
}
function pathOfOrdinal(header, ordinal) {
    return new RegExp(`^ \\* +${Number(ordinal)} +(/\\S*)`, 'm').exec(header)?.[1];
}
function preprocessedLines(text) {
    let [file, line] = ['', 0];
    return text.split(/\r?\n/).flatMap((source) => {
        const [, markedLine, markedFile] = /^#(?:line)? *(\d+) "([^"]*)"/.exec(source) ?? [];
        if (markedFile === undefined)
            return { file, line: line++, text: source };
        [file, line] = [markedFile.replaceAll('\\\\', '\\'), Number(markedLine)];
        return { file, line, text: '' };
    });
}
const filesNamedIn = (source) => source.match(/(?<=\/(?:incbin|include)\/[\s(]{0,9}")[^"\n]+/g) ?? [];
exports.filesNamedIn = filesNamedIn;
