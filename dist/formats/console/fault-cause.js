"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.isFoundBySanitizing = exports.describeCause = exports.describeEnding = void 0;
const segments_1 = require("../images/segments");
const text_1 = require("../text/text");
const FIXED_WORDS = {
    kernel_oops: 'Kernel oops',
    kernel_panic: 'Kernel panic',
    abort: 'abort() was called',
    stack_corrupted: 'Stack corrupted',
    runaway: 'The core runs through empty memory; a return address or function pointer was overwritten',
    lockup: 'Lockup: the core faulted where it could not take a fault; check the vector table and the stack',
};
const MAX_LENGTH = 300;
const describeEnding = ({ code, signal }) => signal ? `was ended by ${signal}` : `exited with code ${code}`;
exports.describeEnding = describeEnding;
function describeOverflow(stack) {
    if (!stack)
        return 'Stack overflow';
    if ('task' in stack)
        return `Stack overflow in task ${stack.task}`;
    if ('pointer' in stack)
        return `Stack overflow: the stack pointer, ${(0, segments_1.hexWord)(stack.pointer)}, is below RAM`;
    return `Stack overflow of ${stack.name} (${stack.bytes} bytes); use less stack or raise ${stack.sizedBy}`;
}
function wordsFor(cause) {
    switch (cause.kind) {
        case 'exception':
            return cause.names.join('; ') + (cause.address === undefined ? '' : ` at ${(0, segments_1.hexWord)(cause.address)}`);
        case 'unhandled_interrupt':
            return `Unhandled ${cause.name ?? 'interrupt'}`;
        case 'assertion':
            return `Assertion failed${cause.condition ? `: ${cause.condition}` : ''}${cause.message ? ` (${cause.message})` : ''}`;
        case 'stack_overflow':
            return describeOverflow(cause.stack);
        case 'fatal_error':
            return `Fatal error ${cause.code ?? ''}`.trim();
        case 'panic':
            return `Panic: ${cause.message}`;
        case 'sanitizer':
            return `${cause.tool}: ${cause.finding}`;
        case 'race':
            return `Race on ${cause.variable ?? (0, segments_1.hexWord)(cause.address)}: a thread reads it and writes it back with interrupts on, so it can undo the write of an interrupt handler${cause.handlerAt ? ` at ${cause.handlerAt}` : ''}. Use an atomic_t, or k_spin_lock around both`;
        case 'image_refused':
            return cause.hasImage
                ? "The bootloader refused the image; check that it is signed with the bootloader's key, and built for its slot"
                : 'The bootloader found no image in its slot; check that the image is signed, and flashed to that slot';
        case 'ended':
            return `The ${cause.what} ${(0, exports.describeEnding)(cause)}`;
        default:
            return FIXED_WORDS[cause.kind];
    }
}
const describeCause = (cause) => (0, text_1.clip)(wordsFor(cause), MAX_LENGTH);
exports.describeCause = describeCause;
const isFoundBySanitizing = ({ kind }) => kind === 'sanitizer' || kind === 'race';
exports.isFoundBySanitizing = isFoundBySanitizing;
