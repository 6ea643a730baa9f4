"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.HEADERS = void 0;
const node_path_1 = require("node:path");
const doc_comment_1 = require("../../formats/zephyr/doc-comment");
const header_1 = require("../../formats/zephyr/header");
const INCLUDE_FOLDERS = [
    'include',
    'zephyr/include',
    'subsys/testsuite/include',
    'subsys/testsuite/ztest/include',
];
exports.HEADERS = {
    kind: 'api',
    entriesIn: (roots, reading) => roots
        .flatMap(({ dir }) => INCLUDE_FOLDERS.map((folder) => (0, node_path_1.join)(dir, folder)))
        .flatMap((folder) => reading.find(folder, /\.h$/).flatMap((file) => {
        const source = { file, name: file.slice(folder.length + 1).replaceAll('\\', '/') };
        const topic = source.name.replace(/^zephyr|\.h$/g, '');
        const declared = (0, header_1.parseHeader)(reading.text(file)).map(({ name, comment, isInternal }) => {
            if (!comment || isInternal)
                return { name, source };
            const { summary, text } = (0, doc_comment_1.readDocComment)(comment);
            return { name, summary, keywords: `${topic} ${text.slice(summary.length)}`, source };
        });
        return [{ name: source.name, summary: 'header', source }, ...declared];
    })),
};
