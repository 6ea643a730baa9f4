"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.inputsOutside = inputsOutside;
const node_path_1 = require("node:path");
const listed_inputs_1 = require("../../jobs/building/listed-inputs");
const source_files_1 = require("../../jobs/building/source-files");
const files_1 = require("../../system/files");
const paths_1 = require("../../system/paths");
const SCRIPT = /\.([cm]?[jt]sx?|json|vue|svelte|s?css)$/;
const RELATIVE_PATH = /(?<=["'\s])\.\.?\/[\w./@-]+/g;
const ENDINGS = ['', '.ts', '.tsx', '.js', '.jsx', '.json', '/index.ts', '/index.js'];
const filesMeantBy = (path) => [path.replace(/\.([cm]?)js$/, '.$1ts'), ...ENDINGS.map((ending) => path + ending)].filter(files_1.isFile);
const sourcesIn = async (dir) => [...(await (0, source_files_1.hashSources)(dir)).keys()].map((path) => (0, node_path_1.join)(dir, path));
function linkedPackage(dir, name) {
    const found = (0, paths_1.foldersUpward)(dir)
        .map((folder) => (0, node_path_1.join)(folder, 'node_modules', name))
        .find(files_1.isFolder);
    const real = found && (0, paths_1.realPath)(found);
    return real?.split(node_path_1.sep).includes('node_modules') ? undefined : real;
}
async function inputsOutside(dir, dependencies) {
    const linked = dependencies.flatMap((name) => linkedPackage(dir, name) ?? []);
    const reached = new Set((await Promise.all([dir, ...linked].map(sourcesIn))).flat());
    for (const file of reached) {
        const paths = SCRIPT.test(file) ? (0, listed_inputs_1.readList)(file).toString().match(RELATIVE_PATH) : undefined;
        for (const path of paths ?? [])
            for (const next of filesMeantBy((0, node_path_1.resolve)((0, node_path_1.dirname)(file), path)))
                reached.add(next);
    }
    return [...reached].filter((file) => !(0, paths_1.isInside)(dir, file));
}
