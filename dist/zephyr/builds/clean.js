"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.clean = clean;
const promises_1 = require("node:fs/promises");
const node_path_1 = require("node:path");
const text_1 = require("../../formats/text/text");
const store_1 = require("../../jobs/store");
const failure_1 = require("../../system/failure");
const files_1 = require("../../system/files");
const lock_1 = require("../../system/lock");
const apps_1 = require("../apps");
const folder_1 = require("../folders/folder");
const workspace_1 = require("../workspace");
const shelf_1 = require("./shelf");
async function whileIdle(dirs, work) {
    const locks = [];
    try {
        for (const dir of dirs) {
            const lock = (0, lock_1.tryLock)((0, folder_1.lockOf)(dir));
            if (!lock)
                throw new failure_1.Failure('BUILD_RUNNING', `A build is using ${dir}. Wait for it, or stop it with build_cancel.`);
            locks.push(lock);
        }
        await work();
    }
    finally {
        for (const lock of locks)
            lock.release();
    }
}
async function clean(args, asker) {
    const app = (0, apps_1.resolveApp)(asker, (0, workspace_1.findWorkspace)(asker, args.workspace_path), args.app);
    const root = (0, node_path_1.join)(app.path, 'build');
    if (args.board !== undefined)
        (0, folder_1.checkBoard)(args.board);
    if ((0, files_1.isLink)(root)) {
        throw new failure_1.Failure('PATH_NOT_ALLOWED', `${root} is a symbolic link, and clean follows none. Remove the builds behind it yourself.`);
    }
    await (0, store_1.runningJobs)(asker.project);
    const built = (0, folder_1.allBuiltFolders)(app.path);
    const wanted = args.board && (0, folder_1.folderName)(args.board);
    const isWanted = (name) => !wanted || (name.startsWith(wanted) && /^(\.[a-z]+)*$/.test(name.slice(wanted.length)));
    const removed = built
        .filter(({ dir, board }) => !(0, files_1.isLink)(dir) && isWanted(dir === root ? (0, folder_1.folderName)(board) : (0, node_path_1.basename)(dir)))
        .map(({ dir }) => dir);
    const perBoard = removed.filter((dir) => dir !== root);
    const sides = (0, files_1.listFolder)(root).flatMap(({ name }) => {
        const owner = (0, shelf_1.ownerOfSideFolder)(name);
        return owner && isWanted(owner) ? { path: (0, node_path_1.join)(root, name), owner: (0, node_path_1.join)(root, owner) } : [];
    });
    const directParts = (removed.includes(root) ? (0, files_1.listFolder)(root) : [])
        .flatMap(({ name }) => (name.endsWith('.lock') || (0, shelf_1.ownerOfSideFolder)(name) ? [] : (0, node_path_1.join)(root, name)))
        .filter((path) => !built.some(({ dir }) => dir === path));
    await whileIdle([...new Set([...perBoard, ...sides.map(({ owner }) => owner)])], async () => {
        for (const path of [...perBoard, ...sides.map((side) => side.path), ...directParts])
            await (0, promises_1.rm)(path, { recursive: true, force: true });
    });
    if (removed.length > 0)
        (0, files_1.removeIfEmpty)(root);
    const message = removed.length > 0
        ? `Removed ${(0, text_1.plural)(removed.length, 'build folder')} of ${app.name}.`
        : `${app.name} has no such build.`;
    return { message, removed };
}
