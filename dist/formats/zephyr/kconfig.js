"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.moduleOfFlag = exports.compatibleFlag = exports.asSymbol = exports.unquote = void 0;
exports.parseAssignments = parseAssignments;
exports.readKconfig = readKconfig;
exports.parseDefinitions = parseDefinitions;
function parseAssignments(text) {
    return text.split('\n').flatMap((source, index) => {
        const [, name, value = '', unset] = /^(?:SB_)?CONFIG_(\w+)=(.*)|^# (?:SB_)?CONFIG_(\w+) is not set/.exec(source.trim()) ?? [];
        const line = index + 1;
        if (unset)
            return [{ name: unset, value: 'n', line }];
        return name ? [{ name, value: (0, exports.unquote)(value), line }] : [];
    });
}
const unquote = (value) => value.startsWith('"') ? value.slice(1, value.lastIndexOf('"')).replace(/\\(.)/g, '$1') : value;
exports.unquote = unquote;
const asSymbol = (name) => name.toUpperCase().replace(/\W/g, '_');
exports.asSymbol = asSymbol;
const compatibleFlag = (compatible) => `DT_HAS_${(0, exports.asSymbol)(compatible)}_ENABLED`;
exports.compatibleFlag = compatibleFlag;
const moduleOfFlag = (symbol) => /^ZEPHYR_(\w+)_MODULE$/.exec(symbol)?.[1];
exports.moduleOfFlag = moduleOfFlag;
function clause(text, line) {
    const [, value = '', condition = 'y'] = /^("(?:[^"\\]|\\.)*"|.*?)(?:\s*\bif\b\s*(.*))?$/.exec(text) ?? [];
    return { value: (0, exports.unquote)(value.trim()), condition, line, text };
}
function addAttribute(definition, keyword, rest, line, blocks) {
    const type = /^(?:def_)?(bool|int|hex|string|tristate)$/.exec(keyword)?.[1];
    definition.type ??= type;
    if (keyword === 'depends')
        definition.dependencies.push(rest.replace(/^on\s+/, ''));
    else if (keyword === 'default' || keyword.startsWith('def_'))
        definition.defaults.push(clause(rest, line));
    else if (keyword === 'select')
        definition.selects.push(clause(rest, line));
    else if (keyword === 'imply')
        definition.implies.push(clause(rest, line));
    else if (keyword === 'range')
        definition.ranges.push(clause(rest, line));
    else if ((type || keyword === 'prompt') && rest !== '') {
        const { value, condition } = clause(rest, line);
        const conditions = [condition, ...blocks.flatMap(({ visibleIf }) => visibleIf ?? [])];
        const [only = 'y', ...more] = conditions.filter((each) => each !== 'y');
        definition.title = value;
        definition.prompt = more.length > 0 ? `(${[only, ...more].join(') && (')})` : only;
    }
}
function helpLines(lines, first) {
    const help = [];
    let margin;
    for (let index = first; index < lines.length; index++) {
        const text = (lines[index] ?? '').replace(/^\s+/, (blanks) => blanks.replace(/ {0,7}\t/g, '        '));
        const indent = text.search(/\S/);
        if (indent >= 0)
            margin ??= indent;
        if (indent === 0 || (indent > 0 && indent < (margin ?? 0)))
            break;
        help.push(text.slice(margin).trimEnd());
    }
    return help;
}
const TEXT_OR_COMMENT = /"(?:[^"\\]|\\.)*"|'[^']*'|#.*|\s+/g;
function* statements(text) {
    const lines = text.split(/\r?\n/);
    for (let index = 0; index < lines.length; index++) {
        const line = index + 1;
        let source = lines[index] ?? '';
        if (source === '' || source.startsWith('#'))
            continue;
        while (source.endsWith('\\'))
            source = source.slice(0, -1) + (lines[++index] ?? '');
        source = source.replace(TEXT_OR_COMMENT, (part) => (/^["']/.test(part) ? part : ' ')).trim();
        const help = source === 'help' ? helpLines(lines, index + 1) : undefined;
        index += help?.length ?? 0;
        yield { source, line, help: help?.join('\n').trim() };
    }
}
function readKconfig(text, { file, variables, onDefinition, onSource, ...scope }) {
    const blocks = [...scope.blocks];
    let current;
    const open = (name, line) => {
        const dependencies = [...new Set(blocks.flatMap((block) => block.dependencies))];
        const choice = blocks.findLast((block) => block.choice)?.choice;
        return { name, line, choice, dependencies, defaults: [], selects: [], implies: [], ranges: [] };
    };
    for (const { source, line, help } of statements(text)) {
        if (current && help)
            current.help = help;
        const expanded = source.replace(/\$[({]([\w-]+)[)}]/g, (all, name) => variables.get(name) ?? all);
        const [, variable, value = ''] = /^([\w-]+)\s*:?=\s*(.*)$/.exec(expanded) ?? [];
        const [, keyword = '', rest = ''] = /^(\w+)\s*(.*)$/.exec(expanded) ?? [];
        if (variable)
            variables.set(variable, value.replace(/^\$\(normalize_upper,(.*)\)$/, (_all, name) => (0, exports.asSymbol)(name)));
        else if (/^(menuconfig|config|configdefault)$/.test(keyword)) {
            current = open(rest, line);
            onDefinition(current);
        }
        else if (keyword === 'choice') {
            current = open(`<choice ${rest || `${file}:${line}`}>`, line);
            onDefinition(current);
            blocks.push({ dependencies: current.dependencies, choice: current.name });
        }
        else if (keyword === 'menu') {
            current = { ...open('', line), dependencies: [] };
            blocks.push({ dependencies: current.dependencies });
        }
        else if (/^(if|end(if|menu|choice)|comment|o?r?source)$/.test(keyword)) {
            current = undefined;
            if (keyword === 'if')
                blocks.push({ dependencies: [rest] });
            else if (keyword.startsWith('end'))
                blocks.pop();
            else if (keyword !== 'comment')
                onSource?.((0, exports.unquote)(rest), /^o?r/.test(keyword), blocks);
        }
        else if (keyword === 'visible')
            Object.assign(blocks.at(-1) ?? {}, { visibleIf: rest.replace(/^if\s+/, '') });
        else if (current)
            addAttribute(current, keyword, rest, line, blocks);
    }
}
function parseDefinitions(text, file = '') {
    const definitions = [];
    readKconfig(text, {
        file,
        variables: new Map(),
        blocks: [],
        onDefinition: (found) => definitions.push(found),
    });
    return definitions;
}
