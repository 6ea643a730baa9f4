"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.invoke = invoke;
const failure_1 = require("../system/failure");
const tool_1 = require("./tool");
const trim_1 = require("./trim");
const validate_1 = require("./validate");
async function runInLane(tool, args, context, lane) {
    const { lanes } = context.connection;
    const previous = lanes.get(lane);
    const turn = new Promise((resolve) => {
        context.leaveLane = () => {
            if (lanes.get(lane) === turn)
                lanes.delete(lane);
            resolve();
        };
    });
    lanes.set(lane, turn);
    try {
        await previous;
        context.signal.throwIfAborted();
        return await tool.run(args, context);
    }
    finally {
        context.leaveLane();
    }
}
function withWaitCapped(args, { maxWaitS = Infinity }) {
    return typeof args.wait_s === 'number' && args.wait_s > maxWaitS ? { ...args, wait_s: maxWaitS } : args;
}
async function forbid(tool, given, context) {
    const message = `${tool.name} needs the operate role, and yours is read. Ask the server's owner.`;
    const refusal = new failure_1.Failure('FORBIDDEN', message);
    try {
        await tool.onForbidden?.((0, validate_1.validateArguments)(tool.parameters, given), context, refusal);
    }
    catch {
    }
    return refusal;
}
async function invoke(tool, given, context) {
    try {
        if (!(0, tool_1.mayCall)(context.caller, tool))
            throw await forbid(tool, given, context);
        const args = withWaitCapped((0, validate_1.validateArguments)(tool.parameters, given), context);
        const lane = tool.lane?.(args);
        const fields = await (lane === undefined
            ? tool.run(args, context)
            : runInLane(tool, args, context, lane));
        return (0, trim_1.trimResult)({ success: true, ...fields });
    }
    catch (thrown) {
        const { code, message, details } = (0, failure_1.toFailure)(thrown);
        if (code === 'INTERNAL_ERROR')
            console.error(thrown);
        return (0, trim_1.trimResult)({ success: false, code, error: message, ...details });
    }
}
