"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.runTests = runTests;
const result_1 = require("../../jobs/result");
const start_1 = require("../../jobs/start");
const request_1 = require("./request");
async function runTests(args, context) {
    const input = (0, request_1.resolveTests)(context, args);
    const subject = { path: input.path, board: input.board, ...(args.filter && { filter: args.filter }) };
    const runner = require.resolve('./job');
    return (0, result_1.jobResult)(await (0, start_1.runJob)(context, { kind: 'tests', subject, runner, input, shareable: true, blank: request_1.NO_TESTS }, args));
}
