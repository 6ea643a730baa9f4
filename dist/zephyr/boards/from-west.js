"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.askWest = askWest;
exports.allBoards = allBoards;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const text_1 = require("../../formats/text/text");
const digest_1 = require("../../system/digest");
const failure_1 = require("../../system/failure");
const files_1 = require("../../system/files");
const paths_1 = require("../../system/paths");
const programs_1 = require("../../system/programs");
const project_1 = require("../../system/project");
const records_1 = require("../../system/records");
const user_path_1 = require("../../tool/user-path");
const apps_1 = require("../apps");
const west_1 = require("../west");
const workspace_1 = require("../workspace");
const files_2 = require("./files");
const own_roots_1 = require("./own-roots");
const inMemory = new Map();
const FORMATS = ['{name}|{dir}|{qualifiers}', '{name}|{dir}'];
async function askWest(west, workspace, { roots = [], signal } = {}) {
    const rootOptions = roots.flatMap((root) => [
        `--board-root=${root}`,
        ...(socFilesOf(root).length > 0 ? [`--soc-root=${root}`] : []),
    ]);
    let complaint = '';
    for (const format of FORMATS) {
        const options = { cwd: workspace.dir, env: (0, west_1.westEnvironment)(west, workspace), signal, timeoutMs: 120_000 };
        const { ok, stdout, stderr } = await (0, programs_1.captureOutput)(west, ['boards', '-f', format, ...rootOptions], options);
        if (ok) {
            return stdout.split(/\r?\n/).flatMap((line) => {
                const [name = '', dir, qualifiers = ''] = line.split('|');
                return dir && /^[\w.@+-]+$/.test(name)
                    ? { name, dir, qualifiers: qualifiers.split(',').filter(Boolean) }
                    : [];
            });
        }
        complaint =
            /^ModuleNotFoundError.*/m.exec(stderr)?.[0] ??
                (stderr.trim() || stdout.trim()).split('\n').at(-1) ??
                '';
    }
    throw new failure_1.Failure('WEST_FAILED', `west boards failed in ${workspace.dir}: ${(0, text_1.clip)(complaint, 300)}. doctor checks the setup.`);
}
function walk(dir, boardDirs = new Set()) {
    if (boardDirs.has(dir) || dir.endsWith('shields'))
        return [dir];
    const entries = (0, files_1.listFolder)(dir).filter((entry) => entry.isDirectory() || entry.name === 'soc.yml');
    return [dir, ...entries.flatMap(({ name }) => walk((0, node_path_1.join)(dir, name), boardDirs))];
}
const socFilesOf = (root) => walk((0, node_path_1.join)(root, 'soc')).filter((path) => path.endsWith('soc.yml'));
function boardHomes(workspace, boardDirs) {
    const found = [...boardDirs].flatMap((dir) => (0, paths_1.foldersUpward)(dir).find((folder) => folder.endsWith('boards')) ?? (0, node_path_1.dirname)(dir));
    const expected = [workspace.zephyrBase, workspace.manifestDir].flatMap((root) => root ? (0, node_path_1.join)(root, 'boards') : []);
    return [...new Set([...found, ...expected])].flatMap((home) => [
        ...walk(home, boardDirs),
        ...socFilesOf((0, node_path_1.dirname)(home)),
    ]);
}
function ownRoots(context, workspace) {
    const apps = (0, apps_1.findApps)(context, workspace).map(({ path }) => path);
    return (0, own_roots_1.rootsAround)(apps, workspace).filter((root) => (0, user_path_1.mayReach)(context, root) && (0, own_roots_1.boardsUnder)(root).length > 0 && !(0, own_roots_1.isKnownToWest)(root, workspace));
}
function timesOf(paths) {
    const changeTime = (path) => {
        try {
            return (0, node_fs_1.statSync)(path, { throwIfNoEntry: false })?.ctimeMs;
        }
        catch {
            return undefined;
        }
    };
    return (0, digest_1.digest)(paths.map(changeTime).join());
}
async function allBoards(context, workspacePath) {
    const { project } = context;
    const workspace = (0, workspace_1.findWorkspace)(context, workspacePath);
    const west = (0, west_1.findWest)(project, workspace);
    const roots = ownRoots(context, workspace);
    const name = `${(0, digest_1.digest)(workspace.dir + west + roots.join())}.json`;
    const isWhole = ({ boards, watched }) => Array.isArray(boards) && Array.isArray(watched);
    let cache = inMemory.get(name) ?? (0, records_1.readCache)((0, node_path_1.join)(project.stateDir, 'boards', name), isWhole);
    if (!cache || cache.times !== timesOf(cache.watched)) {
        const { signal } = context;
        const listed = await askWest(west, workspace, { roots, signal }).catch((error) => {
            if (roots.length === 0 || !(error instanceof failure_1.Failure))
                throw error;
            return askWest(west, workspace, { signal });
        });
        const files = new files_2.BoardFiles();
        const boards = listed.flatMap(({ name: board, dir, qualifiers }) => {
            const board_root = roots.find((root) => (0, paths_1.isInside)((0, node_path_1.join)(root, 'boards'), dir));
            return files.targetsOf(board, dir, qualifiers).map((target) => ({ ...target, board_root }));
        });
        const ownDirs = roots.flatMap(own_roots_1.boardsUnder).map(({ dir }) => dir);
        const boardDirs = new Set([...listed.map(({ dir }) => dir), ...ownDirs]);
        const watched = [
            ...new Set([
                ...workspace.settingsFiles,
                ...boardHomes(workspace, boardDirs),
                ...files.read,
                ...ownDirs.map((dir) => (0, node_path_1.join)(dir, 'board.yml')),
            ]),
        ];
        cache = { boards: boards.sort((a, b) => (a.name < b.name ? -1 : 1)), watched, times: timesOf(watched) };
        try {
            (0, records_1.writeRecord)((0, project_1.statePathForWriting)(project, 'boards', name), cache, { durable: false });
        }
        catch {
        }
    }
    inMemory.set(name, cache);
    return cache.boards;
}
