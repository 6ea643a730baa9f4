"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.UNKNOWN_PART = void 0;
exports.commandsIn = commandsIn;
exports.pathReadBy = pathReadBy;
exports.lookupsIn = lookupsIn;
exports.UNKNOWN_PART = '\0';
const MAX_VALUES = 200;
const TOKEN = /#?\[(=*)\[[\s\S]*?\]\1\]|#.*|"(?:[^"\\]|\\[\s\S])*"|[()]|(?:[^\s()#"\\]|\\.)+/g;
function* commandsIn(text) {
    let words = [];
    let depth = 0;
    for (const [token] of text.matchAll(TOKEN)) {
        if (token === '(')
            depth++;
        else if (token === ')') {
            depth = Math.max(0, depth - 1);
            if (depth === 0)
                yield { name: words[0]?.toLowerCase() ?? '', args: words.slice(1) };
        }
        else if (token.startsWith('#'))
            continue;
        else if (depth === 0)
            words = [token];
        else
            words.push(token.replace(/^"|"$|^\[=*\[|\]=*\]$/g, ''));
    }
}
function pathReadBy({ name, args: [first = '', second] }) {
    const reads = name === 'import_kconfig' || (name === 'file' && /^(READ|STRINGS|SIZE|MD5|SHA\w+)$/.test(first));
    return reads ? second : undefined;
}
function expand(word, variables) {
    const found = /\$(ENV)?\{([^${}]*)\}/.exec(word);
    if (!found)
        return word.split(';').filter(Boolean);
    const [reference, isEnvironment, name] = found;
    const all = [];
    for (const value of variables.get(`${isEnvironment ? 'ENV:' : ''}${name}`) ?? [exports.UNKNOWN_PART]) {
        if (all.length >= MAX_VALUES)
            break;
        all.push(...expand(word.replace(reference, () => value.replaceAll('$', exports.UNKNOWN_PART)), variables));
    }
    return all;
}
function patternsOf(words, isRecursive) {
    return words
        .filter((word) => !/^(CONFIGURE_DEPENDS|FOLLOW_SYMLINKS)$/.test(word))
        .map((word) => word.replace(/\?|\[[^\]]*\]/g, '*'))
        .map((word) => (isRecursive ? word.replace(/[^/]*$/, '**/$&') : word));
}
function lookupsIn(text, variables) {
    const lookups = [];
    const valuesOf = (words) => words.flatMap((word) => expand(word, variables));
    const add = (wants, paths) => void lookups.push(...paths.map((path) => ({ wants, path })));
    const assign = (name, values) => void variables.set(name, [...new Set([...values, ...(variables.get(name) ?? [])])].slice(0, MAX_VALUES));
    for (const { name, args } of commandsIn(text)) {
        const [first = '', second = '', ...rest] = args;
        const read = pathReadBy({ name, args });
        if (read)
            add('content', valuesOf([read]));
        else if (name === 'set')
            assign(first, valuesOf(args.includes('CACHE') ? [second] : args.slice(1)));
        else if (name === 'list' && first === 'APPEND')
            assign(second, valuesOf(rest));
        else if (name === 'foreach' && rest[0] === 'LISTS')
            assign(first, rest.slice(1).flatMap((list) => variables.get(list) ?? exports.UNKNOWN_PART));
        else if (name === 'foreach')
            assign(first, valuesOf(args.slice(second === 'IN' ? 3 : 1)));
        else if (name === 'get_filename_component' && /^(ABSOLUTE|REALPATH|DIRECTORY|PATH)$/.test(rest[0] ?? ''))
            assign(first, valuesOf([/^(DIRECTORY|PATH)$/.test(rest[0] ?? '') ? `${second}/..` : second]));
        else if (name === 'aux_source_directory')
            add('matches', valuesOf([`${first}/*`]));
        else if (name === 'include')
            add('script', valuesOf([first]));
        else if (name === 'add_subdirectory')
            add('script', valuesOf([`${first}/CMakeLists.txt`]));
        else if (name === 'execute_process')
            add('content', valuesOf(args.filter((_, index) => !/^(OUTPUT|ERROR)_/.test(args[index - 1] ?? ''))));
        else if (name === 'if' || name === 'elseif')
            add('presence', valuesOf(args.filter((_, index) => args[index - 1] === 'EXISTS')));
        else if (name === 'file' && first.startsWith('GLOB')) {
            const takesValue = (word = '') => /^(LIST_DIRECTORIES|RELATIVE)$/.test(word);
            const words = rest.filter((word, index) => !takesValue(word) && !takesValue(rest[index - 1]));
            add('matches', patternsOf(valuesOf(words), first === 'GLOB_RECURSE'));
            assign(second, [exports.UNKNOWN_PART]);
        }
    }
    return lookups;
}
