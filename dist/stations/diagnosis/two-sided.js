"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.raceOf = raceOf;
exports.withBlock = withBlock;
const node_path_1 = require("node:path");
const fault_cause_1 = require("../../formats/console/fault-cause");
const framesOf = (returnAddresses, { reader }) => reader.framesAt(returnAddresses.map((address) => ({ address, within: address - 1 })));
const placeOf = (frame) => frame?.file ? `${(0, node_path_1.basename)(frame.file)}:${frame.line}` : undefined;
async function raceOf({ cause, accesses }, sources) {
    if (cause.kind !== 'race' || !accesses)
        return undefined;
    const { symbols, reader } = sources;
    const frames = await framesOf(accesses.thread, sources);
    const other_frames = await framesOf(accesses.handler, sources);
    const symbol = symbols?.variableAt(cause.address);
    const offset = cause.address - (symbol?.address ?? 0);
    const variable = symbol && symbol.name.replace(/\.\d+$/, '') + (offset > 0 ? `+${offset}` : '');
    const handlerAt = placeOf(reader.ownFrame(other_frames) ?? other_frames[0]);
    const reason = (0, fault_cause_1.describeCause)({ ...cause, variable, handlerAt });
    return { kind: 'race', reason, frames, own_frame: reader.ownFrame(frames), other_frames };
}
async function withBlock(fault, { block }, sources) {
    if (!block)
        return fault;
    const frames = await framesOf(block.calls, sources);
    const other_frames = frames.filter((frame) => sources.reader.ownFrame([frame]));
    const [inner, outer] = other_frames.map(placeOf);
    if (!inner)
        return fault;
    const from = outer ? `, called from ${outer}` : '';
    return {
        ...fault,
        reason: `${fault.reason}, of a block that was ${block.event} at ${inner}${from}`,
        other_frames,
    };
}
