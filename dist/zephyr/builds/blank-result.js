"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.blankResult = void 0;
const blankResult = ({ dir, instrumented, simulate }) => ({
    build_dir: dir,
    instrumented,
    artifact_path: null,
    artifacts: [],
    diagnostics: [],
    memory: [],
    ...(simulate && { simulated: { inputs: [], outputs: [], left_out: [] } }),
});
exports.blankResult = blankResult;
