"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.commandFlags = exports.flagName = void 0;
exports.positionalNames = positionalNames;
exports.parseToolArguments = parseToolArguments;
const words_1 = require("../formats/text/words");
const options_1 = require("./options");
const WEST_FLAGS = new Map([
    ['-b', '--board'],
    ['-p', '--pristine'],
]);
const NEGATIONS = { boolean: false, list: [] };
const flagName = (name) => `--${name.replaceAll('_', '-')}`;
exports.flagName = flagName;
const commandFlags = ({ name }) => ({
    ...(name === 'doctor' && { strict: 'Exit with 1 if a check fails.' }),
    json: 'Print the result as one line of JSON.',
});
exports.commandFlags = commandFlags;
function positionalNames({ parameters }) {
    const names = Object.keys(parameters);
    const required = names.filter((name) => parameters[name]?.required && parameters[name].type !== 'list');
    const first = names.slice(0, 1).filter((name) => parameters[name]?.type === 'string');
    const leading = required.length > 0 ? required : first;
    return leading.length === 1 && names[1] === 'board' ? [...leading, 'board'] : leading;
}
function flagValue({ name, value }, { type }, left) {
    if (value !== undefined)
        return value;
    if (type === 'boolean')
        return (/^(true|false)$/.test(left[0] ?? '') && left.shift()) || 'true';
    const next = left[0]?.startsWith('--') && type !== 'words' ? undefined : left.shift();
    if (next === undefined)
        throw new options_1.UsageError(`${(0, exports.flagName)(name)} needs a value.`);
    return next;
}
function store(given, name, { type }, value) {
    const earlier = given[name];
    if (earlier === undefined)
        given[name] = value;
    else if (type === 'words')
        given[name] = `${earlier} ${value}`;
    else if (type === 'list' || type === 'records')
        given[name] = [earlier, value].flat();
    else
        throw new options_1.UsageError(`${(0, exports.flagName)(name)} is given twice.`);
}
function parseToolArguments(tool, words) {
    const parameters = new Map(Object.entries(tool.parameters));
    const given = {};
    const bare = [];
    const ownFlags = Object.keys((0, exports.commandFlags)(tool));
    const flags = new Set();
    const left = [...words];
    for (let word = left.shift(); word !== undefined; word = left.shift()) {
        const flag = (0, options_1.parseFlag)(WEST_FLAGS.get(word) ?? word);
        const parameter = flag && parameters.get(flag.name);
        const negated = flag?.name.replace(/^no_/, '') ?? '';
        const nothing = NEGATIONS[parameters.get(negated)?.type ?? 'string'];
        if (ownFlags.some((name) => word === (0, exports.flagName)(name)))
            flags.add(word.slice(2));
        else if (word === '--') {
            const [name, receiver] = [...parameters].find(([, { type }]) => type === 'words') ?? [];
            if (name && receiver)
                store(given, name, receiver, (0, words_1.joinWords)(['--', ...left.splice(0)]));
            else
                bare.push(...left.splice(0));
        }
        else if (parameter)
            store(given, flag.name, parameter, flagValue(flag, parameter, left));
        else if (nothing !== undefined && flag?.value === undefined)
            given[negated] = nothing;
        else if (/^--?[a-z]/i.test(word))
            throw (0, options_1.unknownOption)(word, [...parameters.keys(), ...ownFlags].map((name) => (0, exports.flagName)(name).slice(2)));
        else
            bare.push(word);
    }
    const open = positionalNames(tool).filter((name) => given[name] === undefined);
    for (const word of bare) {
        const name = open.shift();
        if (name === undefined)
            throw new options_1.UsageError(`Unexpected "${word}". Put text with spaces in quotes, or name its flag.`);
        given[name] = word;
    }
    return { given, flags };
}
