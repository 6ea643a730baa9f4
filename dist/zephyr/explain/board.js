"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.explainBoard = explainBoard;
exports.explainShield = explainShield;
const node_path_1 = require("node:path");
const failure_1 = require("../../system/failure");
const files_1 = require("../../system/files");
const files_2 = require("../boards/files");
const from_west_1 = require("../boards/from-west");
const own_roots_1 = require("../boards/own-roots");
const renames_1 = require("./renames");
const adviseRoot = (what, root) => `The ${what} is in ${(0, node_path_1.join)(root, 'boards')}, where Zephyr does not look. Pass -DBOARD_ROOT=${root}${(0, files_1.isFolder)((0, node_path_1.join)(root, 'soc')) ? ` -DSOC_ROOT=${root}` : ''} in extra_args.`;
const rootsOf = ({ build }) => (0, own_roots_1.rootsAround)([build.app.path], build.workspace);
function adviseOwnBoard(name, image) {
    for (const root of rootsOf(image)) {
        const board = (0, own_roots_1.boardsUnder)(root).find((each) => each.name === name);
        if (!board)
            continue;
        const [hasOld, hasNew] = ['v1', 'v2'].map((model) => (0, files_1.isFile)((0, node_path_1.join)(image.zephyrBase, `boards/Kconfig.${model}`)));
        if (board.isOldModel && hasNew && !hasOld)
            return `${board.dir} has no board.yml, which this Zephyr needs. Convert it with scripts/utils/board_v1_to_v2.py, and pass -DBOARD_ROOT=${root} in extra_args.`;
        return adviseRoot('board', root);
    }
    return undefined;
}
async function adviseNewName(wanted, { build, zephyrBase }) {
    const listed = await (0, from_west_1.askWest)(build.west, build.workspace).catch((error) => {
        if (error instanceof failure_1.Failure)
            return [];
        throw error;
    });
    const targets = listed.flatMap((board) => [
        board.name,
        ...board.qualifiers.map((each) => `${board.name}/${each}`),
    ]);
    const respelt = (0, files_2.respeltTarget)(wanted, targets);
    if (respelt)
        return `Use ${respelt}, as west boards lists it in this version of Zephyr.`;
    const exists = (other) => targets.includes(other);
    const { name, qualifiers } = (0, files_2.splitTarget)(wanted);
    return (0, renames_1.adviseRename)(name, exists, zephyrBase, (other) => exists(other + qualifiers) ? other + qualifiers : other);
}
function adviseRevision({ cache, build }) {
    const { name, qualifiers } = (0, files_2.splitTarget)(build.board);
    const file = (0, node_path_1.join)(cache.get('BOARD_DIR') ?? build.dir, 'board.yml');
    const revisions = (0, files_2.revisionsOf)(name, file)?.map((revision) => `${name}@${revision}${qualifiers}`);
    return revisions && `Use ${revisions.length > 0 ? `one of: ${revisions.join(', ')}` : name + qualifiers}.`;
}
async function explainBoard(finding, image) {
    if (finding.problem === 'revision')
        return { hint: adviseRevision(image) ?? finding.hint };
    if (finding.problem === 'target')
        return { hint: (await adviseNewName(finding.subject, image)) ?? finding.hint };
    if (finding.problem !== 'name')
        return {};
    return {
        hint: adviseOwnBoard(finding.subject, image) ??
            (await adviseNewName(image.build.board, image)) ??
            finding.hint,
    };
}
function explainShield(name, image) {
    const root = rootsOf(image).find((each) => (0, files_1.isFolder)((0, node_path_1.join)(each, 'boards/shields', name)));
    return root ? { hint: adviseRoot('shield', root) } : {};
}
