"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.npm = void 0;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const value_1 = require("../../formats/json/value");
const files_1 = require("../../system/files");
const glob_1 = require("../../system/glob");
const paths_1 = require("../../system/paths");
const npm_inputs_1 = require("./npm-inputs");
const system_1 = require("./system");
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
        const read = await (0, npm_inputs_1.inputsOutside)(dir, [dependencies, devDependencies].filter(value_1.isObject).flatMap(Object.keys));
        return {
            made: seen.length === 0 && script === 'build' ? likelyOutputs(dir) : [],
            seen,
            read,
            isPart: script !== 'build',
        };
    },
};
