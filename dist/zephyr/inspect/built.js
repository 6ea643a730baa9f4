"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.findBuilt = findBuilt;
exports.findImage = findImage;
const text_1 = require("../../formats/text/text");
const layout_1 = require("../../jobs/built/layout");
const failure_1 = require("../../system/failure");
const user_path_1 = require("../../tool/user-path");
const apps_1 = require("../apps");
const folder_1 = require("../folders/folder");
const stamp_1 = require("../folders/stamp");
const workspace_1 = require("../workspace");
function findBuilt(asker, { app: wanted, board, workspace_path }) {
    const workspace = (0, workspace_1.findWorkspace)(asker, workspace_path);
    const app = (0, apps_1.resolveApp)(asker, workspace, wanted);
    const ownDir = (0, folder_1.boardFolderOf)(app.path, board);
    const all = (0, folder_1.builtFolders)(app.path);
    const found = all.find(({ dir }) => dir === ownDir) ??
        all.find((built) => (0, folder_1.folderName)(built.board) === (0, folder_1.folderName)(board));
    if (found)
        return { workspace, app, dir: (0, user_path_1.resolveUserPath)(asker, found.dir), stamp: (0, stamp_1.readStamp)(found.dir) };
    const others = all.length > 0 ? ` It has builds for ${all.map((built) => built.board).join(', ')}.` : '';
    throw new failure_1.Failure('BUILD_NOT_FOUND', `${app.name} has no build for ${board} in ${ownDir}. Call build first.${others}`);
}
function findImage(dir, wanted, otherNames = []) {
    const images = (0, layout_1.imagesOf)(dir);
    const names = images.flatMap(({ name }) => name ?? []);
    const image = wanted === undefined ? images[0] : images.find(({ name }) => name === wanted);
    if (image)
        return { image, names };
    const advice = names.length > 0
        ? `It has ${[...names, ...otherNames].join(', ')}.`
        : 'It was made without sysbuild; leave image out.';
    throw new failure_1.Failure('IMAGE_NOT_FOUND', `The build in ${dir} has no image "${(0, text_1.clip)(wanted ?? '', 60)}". ${advice}`);
}
