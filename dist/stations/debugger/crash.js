"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.withValues = withValues;
const evidence_1 = require("../diagnosis/evidence");
const values_1 = require("../gdb/mi/values");
const types_1 = require("../target/types");
const known_stack_1 = require("./known-stack");
async function objectBehind(held, { arch, symbols }, call, on) {
    if (!call || !arch.faults || !symbols || symbols.functionNames(call.pc).length > 0)
        return undefined;
    const address = call.registers[arch.faults.firstArgument] ?? 0;
    const types = symbols.variableAt(address) && (await held.debugger.types(on));
    const name = await (0, types_1.objectName)(address, symbols, types);
    return name?.includes('+') || symbols.stackAt(address) ? undefined : name;
}
async function withValues(held, evidence, fault, call) {
    if (evidence.source !== 'core')
        return { ...fault, locals: (0, evidence_1.stoppedProgramOf)(evidence)?.locals };
    if (evidence.isPast)
        return fault;
    const { target } = evidence;
    const stack = (0, known_stack_1.stackOfCrash)(evidence, fault);
    const isBadCall = fault.kind !== 'stack_overflow' && stack.activations.length > 1;
    const object = isBadCall
        ? await objectBehind(held, target, stack.activations[0], call).catch(() => undefined)
        : undefined;
    const index = fault.own_frame ? fault.frames.indexOf(fault.own_frame) : -1;
    const locals = index < 0 || stack.activations.length === 0
        ? undefined
        : await held.debugger
            .debuggee(call)
            .then((debuggee) => (0, known_stack_1.inFrameOf)(debuggee, stack, index, values_1.localsOfCrash))
            .catch(() => undefined);
    const reason = object
        ? `${fault.reason}. The call's first argument is ${object}; check that it was initialised`
        : fault.reason;
    return { ...fault, reason, object, locals };
}
