"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.zephyrRoot = exports.appRoot = void 0;
exports.moduleRoot = moduleRoot;
exports.modulesOf = modulesOf;
const node_path_1 = require("node:path");
const digest_1 = require("../../system/digest");
const files_1 = require("../../system/files");
const programs_1 = require("../../system/programs");
const yaml_file_1 = require("../../system/yaml-file");
const west_1 = require("../west");
const reading_1 = require("./reading");
const store_1 = require("./store");
const appRoot = (dir) => ({
    dir,
    kconfig: (0, node_path_1.join)(dir, 'Kconfig'),
    dtsRoot: dir,
    boardRoot: dir,
});
exports.appRoot = appRoot;
const zephyrRoot = (dir) => ({ ...(0, exports.appRoot)(dir), socRoot: dir });
exports.zephyrRoot = zephyrRoot;
const moduleFiles = (dir) => ['yml', 'yaml'].map((end) => (0, node_path_1.join)(dir, `zephyr/module.${end}`));
function moduleRoot(dir) {
    const file = moduleFiles(dir).find(files_1.isFile);
    const kconfig = (0, node_path_1.join)(dir, 'zephyr/Kconfig');
    if (!file)
        return (0, files_1.isFile)(kconfig) && (0, files_1.isFile)((0, node_path_1.join)(dir, 'zephyr/CMakeLists.txt'))
            ? { dir, module: (0, node_path_1.basename)(dir), kconfig }
            : undefined;
    return (0, yaml_file_1.readYamlIfSound)(file, (content) => {
        const build = content.get('build');
        const [dtsRoot, boardRoot, socRoot] = ['dts', 'board', 'soc'].map((kind) => {
            const path = build.get('settings').get(`${kind}_root`).optional?.text();
            return path && (0, node_path_1.resolve)(dir, path);
        });
        const module = content.get('name').text((0, node_path_1.basename)(dir));
        return {
            dir,
            module,
            kconfig: (0, node_path_1.resolve)(dir, build.get('kconfig').text(kconfig)),
            dtsRoot,
            boardRoot,
            socRoot,
        };
    });
}
async function modulesOf(workspace, project, signal) {
    const name = `modules-${(0, digest_1.digest)(workspace.dir)}`;
    const known = (0, store_1.recall)(project, name, workspace.dir);
    if (known)
        return known;
    const reading = new reading_1.NotingReader();
    for (const file of workspace.settingsFiles)
        reading.watch(file);
    const west = (0, west_1.findWest)(project, workspace);
    const options = { cwd: workspace.dir, env: (0, west_1.westEnvironment)(west, workspace), signal };
    const { ok, stdout } = await (0, programs_1.captureOutput)(west, ['list', '-f', '{abspath}'], options);
    if (!ok)
        return undefined;
    const modules = stdout
        .split(/\r?\n/)
        .filter((dir) => dir !== '')
        .flatMap((dir) => {
        for (const path of [dir, (0, node_path_1.join)(dir, 'west.yml'), (0, node_path_1.join)(dir, 'submanifests'), ...moduleFiles(dir)])
            reading.watch(path);
        return moduleRoot(dir) ?? [];
    });
    return (0, store_1.remember)(project, name, workspace.dir, reading, modules);
}
