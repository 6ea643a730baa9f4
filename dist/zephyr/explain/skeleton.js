"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.incompleteApp = incompleteApp;
const node_path_1 = require("node:path");
const files_1 = require("../../system/files");
const NEEDED = [
    {
        name: 'CMakeLists.txt',
        kind: 'cmake',
        symptom: /target "app"|made no image/,
        present: /^[^#\n]*(find_package|include)\s*\(/im,
        line: 'find_package(Zephyr REQUIRED HINTS $ENV{ZEPHYR_BASE})',
        where: 'before project()',
    },
    {
        name: 'Kconfig',
        kind: 'kconfig',
        symptom: /^KeyError|undefined symbol/,
        present: /^\s*o?r?source\b/m,
        line: 'source "Kconfig.zephyr"',
        where: 'at its end',
    },
];
function incompleteApp({ message }, { app }) {
    const lacking = NEEDED.find(({ name, symptom, present }) => {
        const file = (0, node_path_1.join)(app.path, name);
        return symptom.test(message) && (0, files_1.isFile)(file) && !present.test((0, files_1.readOrEmpty)(file));
    });
    return (lacking && {
        severity: 'error',
        kind: lacking.kind,
        message: `The app's ${lacking.name} does not bring in Zephyr's.`,
        places: [{ file: (0, node_path_1.join)(app.path, lacking.name), line: 1 }],
        hint: `Add ${lacking.line} ${lacking.where}.`,
    });
}
