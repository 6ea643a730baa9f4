"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.cargo = void 0;
const node_path_1 = require("node:path");
const value_1 = require("../../formats/json/value");
const listed_inputs_1 = require("../../jobs/building/listed-inputs");
const files_1 = require("../../system/files");
const paths_1 = require("../../system/paths");
const programs_1 = require("../../system/programs");
const QUESTION_MS = 600_000;
async function describeWorkspace(dir, { signal }) {
    const args = ['metadata', '--no-deps', '--format-version=1'];
    const { stdout } = await (0, programs_1.captureOutput)('cargo', args, { cwd: dir, signal, timeoutMs: QUESTION_MS });
    const workspace = (0, value_1.tryParseJson)(stdout);
    return (0, value_1.isObject)(workspace) ? workspace : {};
}
const isOwn = (dir, { manifest_path }) => (0, paths_1.isInside)((0, paths_1.realPath)(dir), (0, paths_1.realPath)(String(manifest_path)));
function filesIn(message) {
    const { target, filenames } = message;
    if (!(0, value_1.isObject)(target) || !Array.isArray(filenames) || String(target.kind) === 'custom-build')
        return [];
    return filenames.map(String).filter((file) => !file.endsWith('.rmeta'));
}
exports.cargo = {
    targets: (dir) => ((0, files_1.isFile)((0, node_path_1.join)(dir, 'Cargo.toml')) ? { names: ['default', 'release'] } : undefined),
    async build({ dir, target, clean }, tools) {
        const profile = target === 'release' ? ['--release'] : [];
        const workspace = await describeWorkspace(dir, tools);
        const members = Array.isArray(workspace.packages) ? workspace.packages.filter(value_1.isObject) : [];
        const own = members.filter((member) => isOwn(dir, member)).map(({ name }) => `--package=${name}`);
        if (clean && own.length > 0)
            await tools.run(['cargo', 'clean', ...profile, ...own]);
        const chunks = [];
        await tools.run(['cargo', 'build', ...profile, '--message-format=json-render-diagnostics'], {
            onData: (chunk) => chunks.push(chunk),
        });
        const messages = Buffer.concat(chunks).toString().split('\n').map(value_1.tryParseJson).filter(value_1.isObject);
        const made = messages.filter((message) => isOwn(dir, message)).flatMap(filesIn);
        const manifests = messages.flatMap(({ manifest_path }) => (manifest_path ? String(manifest_path) : []));
        const sources = made
            .flatMap((file) => (0, listed_inputs_1.readDepfile)(`${file.slice(0, file.length - (0, node_path_1.extname)(file).length)}.d`, (0, node_path_1.dirname)(file)))
            .filter((file) => !(0, paths_1.isInside)(String(workspace.target_directory), file));
        return { made, read: [(0, node_path_1.join)(String(workspace.workspace_root), 'Cargo.toml'), ...manifests, ...sources] };
    },
};
