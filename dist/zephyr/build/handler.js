"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.build = build;
const result_1 = require("../../jobs/result");
const start_1 = require("../../jobs/start");
const request_1 = require("./request");
async function build(args, context) {
    const input = (0, request_1.resolveBuild)(context, args);
    const subject = { app: input.app.name, board: input.board };
    const runner = require.resolve('./job');
    return (0, result_1.jobResult)(await (0, start_1.runJob)(context, { kind: 'build', subject, runner, input, shareable: true }, args));
}
