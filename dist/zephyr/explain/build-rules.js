"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.compileCommands = exports.optionsRequiredBy = void 0;
exports.optionsGuarding = optionsGuarding;
exports.optionThatBuilds = optionThatBuilds;
exports.compiledFile = compiledFile;
const node_path_1 = require("node:path");
const cmake_script_1 = require("../../formats/build-tools/cmake-script");
const source_kinds_1 = require("../../formats/build-tools/source-kinds");
const value_1 = require("../../formats/json/value");
const layout_1 = require("../../jobs/diagnosis/layout");
const files_1 = require("../../system/files");
const paths_1 = require("../../system/paths");
const image_build_1 = require("./image-build");
const optionsRequiredBy = (condition) => /\bOR\b|\bNOT\b|\|\||!/.test(condition)
    ? []
    : [...condition.matchAll(/\bCONFIG_(\w+)/g)].map(([, name = '']) => name);
exports.optionsRequiredBy = optionsRequiredBy;
function optionsOnEntry(folder, entry) {
    const open = [];
    for (const { name: command, args } of (0, cmake_script_1.commandsIn)((0, files_1.readOrEmpty)((0, node_path_1.join)(folder, 'CMakeLists.txt')))) {
        const rest = args.join(' ');
        if (/^(else|elseif|endif)$/.test(command))
            open.pop();
        if (/^(if|elseif|else)$/.test(command))
            open.push(command === 'else' ? [] : (0, exports.optionsRequiredBy)(rest));
        else if (/source|subdirectory|^list$|^set$/.test(command) && rest.split(/[\s/]+/).includes(entry))
            return [...open.flat(), ...(command.endsWith('_ifdef') ? (0, exports.optionsRequiredBy)(rest).slice(0, 1) : [])];
    }
    return [];
}
function optionsGuarding(source, zephyrBase) {
    const options = [];
    for (let path = source; path !== zephyrBase && (0, paths_1.isInside)(zephyrBase, path); path = (0, node_path_1.dirname)(path))
        options.unshift(...optionsOnEntry((0, node_path_1.dirname)(path), (0, node_path_1.basename)(path)));
    return [...new Set(options)];
}
function optionThatBuilds(places, image) {
    const source = places.findLast(({ file }) => (0, source_kinds_1.isCompiledSource)(file));
    const options = source ? optionsGuarding((0, layout_1.absolute)(source.file, image.folders), image.zephyrBase) : [];
    const asking = options
        .map((name) => image.ownAssignment([name]))
        .findLast((assignment) => assignment?.value === 'y');
    return asking && { name: asking.name, place: (0, image_build_1.fileAndLine)(asking) };
}
const compileCommands = ({ dir }) => (0, value_1.objectsOf)((0, value_1.tryParseJson)((0, files_1.readOrEmpty)((0, node_path_1.join)(dir, 'compile_commands.json')))).map(({ command, file }) => ({
    command: String(command),
    file: (0, node_path_1.resolve)(dir, String(file)),
}));
exports.compileCommands = compileCommands;
function compiledFile(member, image) {
    const [, library, name] = /lib([^\\/]+)\.a\((.+)\)$/.exec(member) ?? [];
    for (const { command, file } of (0, exports.compileCommands)(image)) {
        const object = / -o "?(.+?)"? -c /.exec(command)?.[1]?.replaceAll('\\', '/');
        if (object?.endsWith(`/${name}`) && object.includes(`/${library}.dir/`))
            return { source: file, object: (0, node_path_1.resolve)(image.dir, object) };
    }
    return undefined;
}
