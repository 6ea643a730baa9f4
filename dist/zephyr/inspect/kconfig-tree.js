"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.isCommandLineFragment = void 0;
exports.kconfigFiles = kconfigFiles;
exports.definitionsIn = definitionsIn;
exports.assignmentsIn = assignmentsIn;
const node_path_1 = require("node:path");
const kconfig_1 = require("../../formats/zephyr/kconfig");
const generated_1 = require("../../jobs/built/generated");
const files_1 = require("../../system/files");
const NO_KCONFIG = /^(\.|(doc|tests|samples|include|scripts|cmake|dts|build)$)/;
function kconfigFilesUnder(dir) {
    return (0, files_1.listFolder)(dir).flatMap((entry) => {
        if (entry.isDirectory())
            return NO_KCONFIG.test(entry.name) ? [] : kconfigFilesUnder((0, node_path_1.join)(dir, entry.name));
        return entry.name.startsWith('Kconfig') ? [(0, node_path_1.join)(dir, entry.name)] : [];
    });
}
function kconfigFiles(imageDir, app, zephyrBase) {
    const roots = zephyrBase ? [app, zephyrBase] : [app];
    const listed = (0, generated_1.listedKconfigFiles)(imageDir);
    return listed.length > 0 ? listed : roots.flatMap(kconfigFilesUnder);
}
function definitionsIn(files, isRelevant = () => true) {
    return files.flatMap((file) => {
        const text = (0, files_1.readOrEmpty)(file);
        return isRelevant(text)
            ? (0, kconfig_1.parseDefinitions)(text, file).map((definition) => ({ ...definition, file }))
            : [];
    });
}
function assignmentsIn(fragments) {
    return fragments.flatMap((file) => (0, kconfig_1.parseAssignments)((0, files_1.readOrEmpty)(file)).map((assignment) => ({ ...assignment, file })));
}
const isCommandLineFragment = (file) => file.endsWith('extra_kconfig_options.conf');
exports.isCommandLineFragment = isCommandLineFragment;
