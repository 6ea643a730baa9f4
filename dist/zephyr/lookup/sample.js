"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.sample = void 0;
exports.sampleNames = sampleNames;
const node_path_1 = require("node:path");
const text_1 = require("../../formats/text/text");
const kconfig_1 = require("../../formats/zephyr/kconfig");
const files_1 = require("../../system/files");
const app_files_1 = require("../folders/app-files");
const samples_1 = require("../reference/samples");
const board_1 = require("./board");
function sampleNames(wanted, names) {
    const path = wanted.replace(/^(zephyr\/)?samples\/|\/$/g, '');
    return names.includes(path) ? [path] : names.filter((name) => name.endsWith(`/${path}`));
}
exports.sample = {
    subject: samples_1.SAMPLES,
    noun: 'sample',
    spellings: (query, names) => sampleNames(query, names()),
    heading: board_1.headingOfDescribed,
    details(name, [first]) {
        const { dir = '', file = '' } = first ?? {};
        const files = (0, app_files_1.filesUnder)(dir).map((each) => each.slice(dir.length + 1).replaceAll('\\', '/'));
        const options = (0, kconfig_1.parseAssignments)((0, files_1.readOrEmpty)((0, node_path_1.join)(dir, 'prj.conf')));
        const forBoards = files
            .filter((each) => each.startsWith('boards/'))
            .map((each) => (0, node_path_1.basename)(each).replace(/\.\w+$/, ''));
        return {
            path: dir,
            about: (0, text_1.clip)((0, samples_1.proseOf)((0, files_1.readOrEmpty)(file)).join('\n'), 900),
            sources: (0, text_1.firstOf)(files.filter((each) => /\.(c|cpp|overlay)$/.test(each) && !each.startsWith('boards/')), 12),
            options: (0, text_1.firstOf)(options.map((option) => `CONFIG_${option.name}=${option.value}`), 20),
            has_files_for: (0, text_1.firstOf)([...new Set(forBoards)], 12),
            note: `create_app copies it: from ${name}.`,
        };
    },
};
