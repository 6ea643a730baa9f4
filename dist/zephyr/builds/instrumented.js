"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.instrumentArguments = instrumentArguments;
exports.asInstrumented = asInstrumented;
const node_path_1 = require("node:path");
const variant_1 = require("./variant");
const MODULE_DIR = (0, node_path_1.join)(__dirname, '../../../instruments').replaceAll('\\', '/');
const EXTRA_MODULES = /^-D(?:EXTRA_ZEPHYR|ZEPHYR_EXTRA)_MODULES(?::\w+)?=(.+)/;
function instrumentArguments(instruments, earlier) {
    const theirs = earlier.flatMap((word) => EXTRA_MODULES.exec(word)?.[1] ?? []).slice(-1);
    return [
        `-DEXTRA_ZEPHYR_MODULES=${[...theirs, MODULE_DIR].join(';')}`,
        ...Object.values(instruments)
            .flat()
            .sort()
            .map((option) => `-DCONFIG_${option}${option.includes('=') ? '' : '=y'}`),
    ];
}
function asInstrumented(request, instruments) {
    const names = Object.keys(instruments).sort();
    if (names.length === 0)
        return request;
    const cmake = instrumentArguments(instruments, request.args.cmake);
    return { ...(0, variant_1.asVariant)(request, names.join('.'), cmake), instrumented: names };
}
