"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.whyForbidden = whyForbidden;
exports.admitArguments = admitArguments;
exports.invoke = invoke;
const failure_1 = require("../system/failure");
const tool_1 = require("./tool");
const trim_1 = require("./trim");
const validate_1 = require("./validate");
async function runInLane(run, context, lane) {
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
        return await run();
    }
    finally {
        context.leaveLane();
    }
}
function withWaitCapped(args, { maxWaitS = Infinity }) {
    return typeof args.wait_s === 'number' && args.wait_s > maxWaitS ? { ...args, wait_s: maxWaitS } : args;
}
const wrongRole = ({ name }) => new failure_1.Failure('FORBIDDEN', `${name} needs the operate role, and yours is read. Ask the server's owner.`);
const isOffered = (name, { tools }) => tools.some((offered) => offered.name === name);
function whyForbidden(tool, context) {
    if (!(0, tool_1.mayCall)(context.caller, tool))
        return wrongRole(tool);
    if (isOffered(tool.name, context))
        return undefined;
    return new failure_1.Failure('FORBIDDEN', `This server does not offer ${tool.name}. Add its toolset to --toolsets.`);
}
function admitArguments(tool, given, context) {
    const refusal = whyForbidden(tool, context);
    if (refusal)
        throw refusal;
    const args = (0, validate_1.validateArguments)(tool.parameters, given);
    for (const [name, { needs }] of Object.entries(tool.parameters)) {
        if (needs && args[name] !== undefined && !isOffered(needs.tool, context))
            throw (0, validate_1.invalidArgument)(name, `needs the toolset "${needs.toolset}". Add it to --toolsets.`);
    }
    return withWaitCapped(args, context);
}
async function forbid(tool, given, context) {
    const refusal = wrongRole(tool);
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
        const args = admitArguments(tool, given, context);
        const lane = tool.lane?.(args);
        const run = () => tool.run(args, context, given);
        const fields = await (lane === undefined ? run() : runInLane(run, context, lane));
        return (0, trim_1.trimResult)({ success: true, ...fields });
    }
    catch (thrown) {
        const { code, message, details } = (0, failure_1.toFailure)(thrown);
        if (code === 'INTERNAL_ERROR')
            console.error(thrown);
        return (0, trim_1.trimResult)({ success: false, code, error: message, ...details });
    }
}
