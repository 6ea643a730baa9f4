"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.defconfigsOf = void 0;
exports.devicetreeOf = devicetreeOf;
const node_path_1 = require("node:path");
const devicetree_1 = require("../../formats/zephyr/devicetree");
const files_1 = require("../../system/files");
const programs_1 = require("../../system/programs");
const yaml_file_1 = require("../../system/yaml-file");
const files_2 = require("../boards/files");
const toolchain_1 = require("../setup/toolchain");
function revisionOf({ name: target, dir }) {
    const { name } = (0, files_2.splitTarget)(target);
    const byDefault = (0, yaml_file_1.readYamlIfSound)((0, node_path_1.join)(dir, 'board.yml'), (file) => (0, files_2.boardEntries)(file)
        .find((board) => board.get('name').text('') === name)
        ?.get('revision')
        .get('default')
        .optional?.text());
    return /@([^/]*)/.exec(target)?.[1] ?? byDefault;
}
function filesOfTarget(target, ending, revisionEnding) {
    const { name, qualifiers } = (0, files_2.splitTarget)(target.name);
    const stems = [qualifiers, qualifiers.replace(/^\/[^/]*/, '')].map((each) => name + each.replaceAll('/', '_'));
    const revision = revisionOf(target)?.replaceAll('.', '_');
    return [ending, ...(revision ? [`_${revision}${revisionEnding}`] : [])].flatMap((end) => stems.map((stem) => (0, node_path_1.join)(target.dir, stem + end)).find(files_1.isFile) ?? []);
}
const defconfigsOf = (target) => filesOfTarget(target, '_defconfig', '_defconfig');
exports.defconfigsOf = defconfigsOf;
function includeFolders({ dir }, { roots, zephyrBase }) {
    const archs = (0, files_1.listFolder)((0, node_path_1.join)(zephyrBase, 'arch')).map(({ name }) => `dts/${name}`);
    const folders = ['include', 'include/zephyr', 'dts/common', 'dts/vendor', ...archs, 'dts'];
    const modules = roots.flatMap(({ module, dtsRoot }) => (module && dtsRoot) || []);
    return [...modules, dir, zephyrBase]
        .flatMap((root) => folders.map((each) => (0, node_path_1.join)(root, each)))
        .filter(files_1.isFolder);
}
async function devicetreeOf(target, reference, signal) {
    const files = filesOfTarget(target, '.dts', '.overlay');
    if (!files[0]?.endsWith('.dts'))
        return `${target.dir} has no devicetree file for ${target.name}.`;
    const compiler = (0, programs_1.findProgram)('gcc') ?? (0, programs_1.findProgram)('clang') ?? (0, toolchain_1.crossCompilers)(process.env)[0];
    if (!compiler)
        return 'Reading its devicetree needs a C compiler, and none was found. doctor checks the setup.';
    const { ok, stdout, stderr } = await (0, programs_1.captureOutput)(compiler, [
        ...['-E', '-x', 'assembler-with-cpp', '-nostdinc', '-undef', '-D__DTS__'],
        ...includeFolders(target, reference).flatMap((folder) => ['-isystem', folder]),
        ...files.flatMap((file) => ['-include', file]),
        '-',
    ], { signal, cwd: target.dir, env: { ...process.env, LC_ALL: 'C' } });
    if (ok)
        return (0, devicetree_1.parseDevicetree)(stdout, files[0]);
    const lacking = /error: '?(\S+?)(?:: No such file|' file not found)/.exec(stderr)?.[1];
    return lacking
        ? `Its devicetree includes ${lacking}, which this workspace lacks. A module is probably missing: build says which.`
        : `${(0, node_path_1.basename)(compiler)} cannot read its devicetree: ${/error: (.*)/.exec(stderr)?.[1] ?? 'it failed'}.`;
}
