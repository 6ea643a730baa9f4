"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.hasWord = void 0;
exports.findLine = findLine;
const files_1 = require("../../system/files");
function findLine(files, matches) {
    for (const file of files) {
        const index = (0, files_1.readOrEmpty)(file).split('\n').findIndex(matches);
        if (index >= 0)
            return { file, line: index + 1 };
    }
    return undefined;
}
const hasWord = (line, word) => line.split(/\W+/).includes(word);
exports.hasWord = hasWord;
