"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.listApps = listApps;
const budget_1 = require("../tool/budget");
const apps_1 = require("./apps");
const folder_1 = require("./folders/folder");
const workspace_1 = require("./workspace");
const PAGE_APPS = 150;
function listApps({ offset, workspace_path }, asker) {
    const workspace = (0, workspace_1.findWorkspace)(asker, workspace_path);
    const all = (0, apps_1.findApps)(asker, workspace);
    const described = all.slice(offset, offset + PAGE_APPS).map((app) => {
        const boards = (0, folder_1.builtBoards)(app.path);
        return {
            ...app,
            has_build: boards.length > 0,
            last_board: boards[0] ?? null,
            built_boards: boards.toSorted(),
        };
    });
    const { page, ...position } = (0, budget_1.pageOf)(described, offset, all.length);
    const message = all.length === 0
        ? `No app under ${workspace.dir}/apps. create_app makes one, and build also takes the path of any app.`
        : undefined;
    return { apps: page, ...position, message };
}
