"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.readHostedThreads = readHostedThreads;
const names_1 = require("./names");
const thread_list_1 = require("./thread-list");
const threads_1 = require("./threads");
const STARTER = 'nct_thread_starter';
async function readHostedThreads(program, symbols, naming) {
    if (!symbols.find(STARTER))
        return [];
    const layout = await (0, thread_list_1.threadLayout)(symbols, naming.types);
    const statusAt = await naming.types?.offsetOf('struct k_thread', 'callee_saved.thread_status');
    if (layout?.state === undefined || statusAt === undefined)
        return [];
    const current = await (0, thread_list_1.currentThread)(program, symbols);
    const seen = [];
    for (const id of program.threadIds) {
        const status = await program.numberIn(id, STARTER, 'tt_el->payload');
        for (const pointer of status ? await program.pointersTo(status) : []) {
            const address = pointer - statusAt;
            const bytes = await program.bytes(address, layout.size);
            if (!bytes || (0, threads_1.hasEnded)(bytes, layout.state))
                continue;
            const frames = await program.framesOf(id);
            const hasStarted = frames.some((frame) => frame.function === names_1.THREAD_ENTRY);
            seen.push({
                id,
                address,
                bytes,
                isCurrent: address === current,
                hasStarted,
                frames: hasStarted ? frames : [],
            });
            break;
        }
    }
    return (0, threads_1.summarise)(seen, { ...naming, symbols, layout, memory: program });
}
