"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.raceOf = raceOf;
const node_path_1 = require("node:path");
const fault_cause_1 = require("../../formats/console/fault-cause");
async function raceOf({ cause, accesses }, { symbols, reader }) {
    if (cause.kind !== 'race' || !accesses)
        return undefined;
    const framesOf = (stack) => reader.framesAt(stack.map((address) => ({ address, within: address - 1 })));
    const [frames, other_frames] = [await framesOf(accesses.thread), await framesOf(accesses.handler)];
    const other = reader.ownFrame(other_frames) ?? other_frames[0];
    const symbol = symbols?.variableAt(cause.address);
    const offset = cause.address - (symbol?.address ?? 0);
    const variable = symbol && symbol.name.replace(/\.\d+$/, '') + (offset > 0 ? `+${offset}` : '');
    const handlerAt = other?.file ? `${(0, node_path_1.basename)(other.file)}:${other.line}` : undefined;
    const reason = (0, fault_cause_1.describeCause)({ ...cause, variable, handlerAt });
    return { kind: 'race', reason, frames, own_frame: reader.ownFrame(frames), other_frames };
}
