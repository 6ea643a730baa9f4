"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.SAMPLES = exports.proseOf = void 0;
exports.usesInSamples = usesInSamples;
const node_path_1 = require("node:path");
const files_1 = require("../../system/files");
const glob_1 = require("../../system/glob");
const boards_1 = require("./boards");
const plain = (markup) => markup
    .replace(/:[\w:-]+:`([^`<]*?)\s*(<[^`]*>)?`|`([^`<]*?)\s*<[^`]*>`_+/g, '$1$3')
    .replace(/``|`_?/g, '')
    .replace(/\s+/g, ' ')
    .trim();
const proseOf = (readme) => readme
    .split(/\r?\n\s*\n/)
    .filter((paragraph) => /^[A-Z]/.test(paragraph) && !/^[#=*^~-]{3,}\s*$/m.test(paragraph))
    .map(plain);
exports.proseOf = proseOf;
function summaryOf(readme, yaml) {
    const sentence = /^\.\. zephyr:code-sample::.*(?:\r?\n +(?::| {2,}).*)*\s*\n((?: +\S.*\r?\n)+)/m.exec(readme)?.[1];
    return plain(sentence ?? (0, boards_1.headingOf)(readme) ?? /^ +name: *(.*)/m.exec(yaml)?.[1] ?? '');
}
exports.SAMPLES = {
    kind: 'sample',
    entriesIn: (roots, reading) => roots.flatMap(({ dir: root, module }) => reading.find((0, node_path_1.join)(root, 'samples'), /^sample\.yaml$/).map((yaml) => {
        const dir = (0, node_path_1.dirname)(yaml);
        const path = (0, node_path_1.relative)((0, node_path_1.join)(root, 'samples'), dir).replaceAll('\\', '/');
        const readme = reading.text((0, node_path_1.join)(dir, 'README.rst'));
        const summary = summaryOf(readme, reading.text(yaml));
        return {
            name: [module, path].filter(Boolean).join('/'),
            summary,
            keywords: (0, exports.proseOf)(readme).join(' '),
            source: { dir, file: readme ? (0, node_path_1.join)(dir, 'README.rst') : yaml, line: 1, summary },
        };
    })),
};
function usesInSamples(reference) {
    return reference.kept('uses', '', (reading) => {
        reading.watch((0, node_path_1.join)(reference.zephyrBase, 'VERSION'));
        const samples = reference.of(exports.SAMPLES);
        const uses = new Map();
        for (const { dir } of samples.names.flatMap((name) => samples.sourcesOf(name))) {
            const files = ['prj.conf', 'src/*.c', '*.overlay'].flatMap((pattern) => (0, glob_1.glob)(dir, pattern));
            const names = files
                .map(files_1.readOrEmpty)
                .join()
                .match(/\b[a-z\d]+_\w+|(?<=compatible = ")[^"]+/gi);
            for (const name of new Set(names))
                uses.set(name, (uses.get(name) ?? 0) + 1);
        }
        return Object.fromEntries(uses);
    });
}
