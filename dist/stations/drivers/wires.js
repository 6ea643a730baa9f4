"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.outputs = exports.inputs = void 0;
const node_path_1 = require("node:path");
const duration_1 = require("../../formats/text/duration");
const text_1 = require("../../formats/text/text");
const words_1 = require("../../formats/text/words");
const failure_1 = require("../../system/failure");
const commands_1 = require("./commands");
const run_command_1 = require("./run-command");
const TIMEOUT_S = 10;
const readSettings = (placeholders) => (setting) => {
    const commands = setting.entries().map(([name, entry]) => {
        const words = (0, commands_1.readCommand)(entry, placeholders) ?? entry.refuse('needs a command');
        const unused = placeholders.find((each) => !words.join(' ').includes(`{${each}}`));
        return unused ? entry.refuse(`must have {${unused}} in its command`) : [name, words];
    });
    return { commands: Object.fromEntries(commands), cwd: (0, node_path_1.dirname)(setting.file) };
};
const checkEach = (kind) => ({ commands, cwd }) => Object.entries(commands).flatMap(([name, words]) => (0, commands_1.checkCommand)(`${kind} ${name}`, words, { cwd }));
const run = (words, cwd, call) => (0, run_command_1.runStationCommand)({ words, cwd, timeoutS: TIMEOUT_S, advise: () => 'See inputs: and outputs: in the config' }, call);
function readOutput(name, text) {
    if (name.endsWith('.period'))
        return (0, duration_1.parseDuration)(text);
    return /^-?\d+(\.\d+)?$/.test(text) ? Number(text) : undefined;
}
exports.inputs = {
    key: 'inputs',
    read: readSettings(['value']),
    examine: checkEach('input'),
    parts({ commands, cwd }) {
        const write = async (name, value, call) => {
            const words = (commands[name] ?? []).map((word) => word.replaceAll('{value}', String(value)));
            await run(words, cwd, call);
        };
        return { inputs: { names: Object.keys(commands), write } };
    },
};
exports.outputs = {
    key: 'outputs',
    read: readSettings([]),
    examine: checkEach('output'),
    parts({ commands, cwd }) {
        const read = async (name, call) => {
            const words = commands[name] ?? [];
            const text = (await run(words, cwd, call)).trim();
            const value = readOutput(name, text);
            if (value !== undefined)
                return value;
            const wanted = name.endsWith('.period') ? 'a time such as 20ms' : '1, 0 or another number';
            throw new failure_1.Failure('STATION_ERROR', `${(0, words_1.joinWords)(words)} printed "${(0, text_1.clip)(text, 60)}" for ${name}. It must print only ${wanted}.`);
        };
        return { outputs: { names: Object.keys(commands), read } };
    },
};
