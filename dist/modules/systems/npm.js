"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.npm = void 0;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const value_1 = require("../../formats/json/value");
const listed_inputs_1 = require("../../jobs/building/listed-inputs");
const source_files_1 = require("../../jobs/building/source-files");
const files_1 = require("../../system/files");
const glob_1 = require("../../system/glob");
const paths_1 = require("../../system/paths");
const system_1 = require("./system");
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
function readManifest(dir) {
    const file = (0, node_path_1.join)(dir, 'package.json');
    const text = (0, files_1.readText)(file);
    if (text === undefined)
        return undefined;
    const manifest = (0, value_1.tryParseJson)(text);
    if (!(0, value_1.isObject)(manifest))
        throw (0, system_1.invalidBuild)(`${file} is not a JSON object. Repair it.`);
    return manifest;
}
function scriptsOf(dir) {
    const manifest = readManifest(dir);
    return manifest && Object.keys((0, value_1.isObject)(manifest.scripts) ? manifest.scripts : {});
}
function likelyOutputs(dir) {
    const built = (0, glob_1.glob)(dir, 'dist/**');
    const main = (0, node_path_1.resolve)(dir, String(readManifest(dir)?.main));
    return built.length === 0 && (0, paths_1.isInside)(dir, main) && (0, files_1.isFile)(main) ? [main] : built;
}
exports.npm = {
    targets(dir) {
        const scripts = scriptsOf(dir);
        return scripts && { names: scripts.includes('build') ? ['default', ...scripts] : scripts };
    },
    async build({ dir, target, clean }, tools) {
        const runScript = (script) => tools.run(['npm', 'run', script], { env: { npm_config_update_notifier: 'false' } });
        const scripts = scriptsOf(dir) ?? [];
        const script = scripts.includes(target) ? target : 'build';
        if (clean && scripts.includes('clean'))
            await runScript('clean');
        else if (clean) {
            const built = tools.written().filter((file) => (0, paths_1.isInside)((0, node_path_1.join)(dir, 'dist'), file));
            for (const file of [...built, ...(0, glob_1.glob)(dir, '*.tsbuildinfo'), ...(0, glob_1.glob)(dir, 'dist/*.tsbuildinfo')])
                (0, node_fs_1.rmSync)(file, { force: true });
        }
        await runScript(script);
        const seen = tools.written();
        const { dependencies, devDependencies } = readManifest(dir) ?? {};
        const read = await inputsOutside(dir, [dependencies, devDependencies].filter(value_1.isObject).flatMap(Object.keys));
        return {
            made: seen.length === 0 && script === 'build' ? likelyOutputs(dir) : [],
            seen,
            read,
            isPart: script !== 'build',
        };
    },
};
