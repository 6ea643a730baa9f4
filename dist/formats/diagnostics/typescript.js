"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.typescriptReader = void 0;
const finding_1 = require("./finding");
const PLAIN = /^(\S.*?)\((\d+),(\d+)\): error (TS\d+): (.*)$/;
const PRETTY = /^(\S.*?):(\d+):(\d+) - error (TS\d+): (.*)$/;
const WITHOUT_PLACE = /^()()()error (TS\d+): (.*)$/;
const typescriptReader = (emit) => (line) => {
    if (!line.includes('error TS'))
        return false;
    const [, file, row, column, code, text] = PLAIN.exec(line) ?? PRETTY.exec(line) ?? WITHOUT_PLACE.exec(line) ?? [];
    if (code === undefined)
        return false;
    emit({
        severity: 'error',
        kind: 'compile',
        message: `${text} [${code}]`,
        places: file ? [(0, finding_1.place)(file, row, column)] : [],
    });
    return true;
};
exports.typescriptReader = typescriptReader;
