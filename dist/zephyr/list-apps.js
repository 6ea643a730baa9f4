"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.listApps = listApps;
const json_1 = require("../formats/json");
const limits_1 = require("../system/limits");
const apps_1 = require("./apps");
const folder_1 = require("./build/folder");
const workspace_1 = require("./workspace");
const PAGE_APPS = 150;
function listApps({ offset, workspace_path }, asker) {
    const workspace = (0, workspace_1.findWorkspace)(asker, workspace_path);
    const all = (0, apps_1.findApps)(asker, workspace);
    const page = all.slice(offset, offset + PAGE_APPS).map((app) => {
        const boards = (0, folder_1.builtFolders)(app.path).map(({ board }) => board);
        return {
            ...app,
            has_build: boards.length > 0,
            last_board: boards[0] ?? null,
            built_boards: [...new Set(boards)].sort(),
        };
    });
    const apps = (0, json_1.takeWithin)(page, 15 * limits_1.KiB);
    const end = offset + apps.length;
    const message = all.length === 0
        ? `No app under ${workspace.dir}/apps. build also takes the path of any app.`
        : undefined;
    return { apps, total: all.length, next_offset: end < all.length ? end : undefined, message };
}
