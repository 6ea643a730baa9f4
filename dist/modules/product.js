"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.isProduct = isProduct;
exports.refuseHiddenErrors = refuseHiddenErrors;
exports.withoutSources = withoutSources;
const node_path_1 = require("node:path");
const source_kinds_1 = require("../formats/build-tools/source-kinds");
const hashes_1 = require("../jobs/building/hashes");
const outputs_1 = require("../jobs/building/outputs");
const walk_1 = require("../jobs/building/walk");
const image_1 = require("./image");
const runner_1 = require("./runner");
function isProduct({ system, target }, { made, seen = [], isPart, hasCode }, { sources, hasBuilt }) {
    if (isPart)
        return false;
    const code = [...made, ...seen].filter(image_1.isMachineCode);
    if (system === 'declared')
        return target === 'default' || code.some(hasBuilt);
    if (system !== 'make' && system !== 'cmake')
        return true;
    return code.length > 0 || (target === 'default' && !hasCode && !sources.some(source_kinds_1.isCompiledSource));
}
function refuseHiddenErrors(products, output, sources) {
    const isCompileError = ({ severity, kind }) => severity === 'error' && /^(compile|link)/.test(kind);
    if (!output.log.finish().some(isCompileError))
        return products;
    const timeOf = (file) => (0, walk_1.statFile)(file)?.mtimeMs ?? 0;
    const editedMs = sources.reduce((latest, file) => Math.max(latest, timeOf(file)), 0);
    const programs = [...products.made, ...(products.seen ?? [])].filter(image_1.isMachineCode);
    if (output.subMakes.hasFailed || programs.some((file) => timeOf(file) < editedMs))
        throw new runner_1.ToolFailure('The build hid an error, and ended with code 0', output);
    return products;
}
async function withoutSources(made, dir, { sources }) {
    const outputs = [];
    for (const file of made) {
        const path = (0, node_path_1.relative)(dir, file).replaceAll(node_path_1.sep, '/');
        if (!(0, outputs_1.looksWrittenByHand)(dir, path) || (await (0, hashes_1.hashFile)(file))[0] !== sources.get(path)?.[0])
            outputs.push(file);
    }
    return outputs;
}
