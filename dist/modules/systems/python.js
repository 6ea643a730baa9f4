"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.python = void 0;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const failure_1 = require("../../system/failure");
const files_1 = require("../../system/files");
const glob_1 = require("../../system/glob");
const programs_1 = require("../../system/programs");
async function findPython(dir, { scratch, signal }) {
    const pythons = new Set((0, programs_1.pythonsIn)([(0, node_path_1.join)(dir, '.venv/bin'), (0, node_path_1.join)(dir, '.venv/Scripts')]));
    for (const program of pythons) {
        if ((await (0, programs_1.captureOutput)(program, ['-m', 'build', '--version'], { cwd: scratch, signal })).ok)
            return program;
    }
    const tried = pythons.size > 0 ? ` Tried ${[...pythons].join(', ')}.` : '';
    throw new failure_1.Failure('BUILD_TOOL_ERROR', `No Python with the "build" package was found.${tried} Install python3-build, or run: pip install build`);
}
function stagingFolders(dir, clean) {
    const names = (0, files_1.listFolder)((0, node_path_1.join)(dir, 'build')).map(({ name }) => name);
    const isSetuptools = clean || names.some((name) => name.startsWith('bdist.'));
    return names
        .filter((name) => isSetuptools && /^lib(\.|$)/.test(name))
        .map((name) => (0, node_path_1.join)(dir, 'build', name));
}
exports.python = {
    targets: (dir) => (0, files_1.isFile)((0, node_path_1.join)(dir, 'pyproject.toml')) ? { names: ['default', 'wheel', 'sdist'] } : undefined,
    async build({ dir, target, clean }, tools) {
        const [format, pattern] = target === 'sdist' ? ['--sdist', 'dist/*.tar.gz'] : ['--wheel', 'dist/*.whl'];
        const command = [await findPython(dir, tools), '-m', 'build', format, dir];
        for (const path of [...stagingFolders(dir, clean), ...(clean ? (0, glob_1.glob)(dir, pattern) : [])])
            (0, node_fs_1.rmSync)(path, { recursive: true, force: true });
        const changeTimeOf = (file) => (0, files_1.statOf)(file)?.ctimeMs;
        const earlier = new Map((0, glob_1.glob)(dir, pattern).map((file) => [file, changeTimeOf(file)]));
        const options = { cwd: tools.scratch };
        await tools.run(command, options).catch((failure) => {
            tools.forgetFindings();
            return tools.run([...command, '--no-isolation'], options).catch(() => Promise.reject(failure));
        });
        return { made: (0, glob_1.glob)(dir, pattern).filter((file) => earlier.get(file) !== changeTimeOf(file)) };
    },
};
