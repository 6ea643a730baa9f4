"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.withWest = void 0;
exports.westSettings = westSettings;
exports.runStationCommand = runStationCommand;
const node_path_1 = require("node:path");
const text_1 = require("../../formats/console/text");
const text_2 = require("../../formats/text/text");
const words_1 = require("../../formats/text/words");
const command_1 = require("../../jobs/command");
const failure_1 = require("../../system/failure");
const files_1 = require("../../system/files");
const programs_1 = require("../../system/programs");
const project_1 = require("../../system/project");
const OUTPUT_KEPT = 2000;
function westSettings(project) {
    const workspace = (0, project_1.defaultWorkspace)(project);
    const named = project.west && (0, node_path_1.isAbsolute)(project.west) ? [(0, node_path_1.dirname)(project.west)] : [];
    const zephyrBase = [(0, node_path_1.join)(workspace ?? project.dir, 'zephyr')].find(files_1.isFolder);
    return { folders: [...named, ...(workspace ? [(0, project_1.venvPrograms)(workspace)] : [])], zephyrBase };
}
const withWest = (env, west) => ({
    ZEPHYR_BASE: west.zephyrBase,
    ...(0, programs_1.withFoldersFirst)(env, west.folders),
});
exports.withWest = withWest;
async function runStationCommand({ words, cwd, timeoutS, advise }, { signal, env }) {
    const [program = '', ...args] = words;
    const deadline = AbortSignal.timeout(Math.ceil(timeoutS * 1000));
    const stop = new AbortController();
    for (const cause of [signal, deadline])
        cause.addEventListener('abort', () => stop.abort());
    signal.throwIfAborted();
    let tail = Buffer.alloc(0);
    const exit = await (0, command_1.runCommand)({ program, args, cwd, env }, stop.signal, {
        onOutput(_stream, chunk) {
            tail = Buffer.concat([tail, chunk]).subarray(-4 * OUTPUT_KEPT);
        },
    });
    const text = (0, text_1.cleanConsole)(tail);
    if (exit.ok && !stop.signal.aborted)
        return text;
    signal.throwIfAborted();
    const fate = deadline.aborted ? `was stopped after ${timeoutS} s` : exit.description;
    throw new failure_1.Failure(deadline.aborted ? 'STATION_TIMEOUT' : 'COMMAND_FAILED', `${(0, words_1.joinWords)(words)} ${fate}. ${advise(text, deadline.aborted)}.`, { output: (0, text_2.lastLines)(text, OUTPUT_KEPT) });
}
