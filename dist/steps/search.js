"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.searchConsole = searchConsole;
const terminal_1 = require("../formats/console/terminal");
const limits_1 = require("../system/limits");
const WINDOW_LENGTH = 64 * limits_1.KiB;
const OVERLAP_LENGTH = 16 * limits_1.KiB;
const LINE_END_MS = 60;
async function searchConsole(run, pattern, deadline) {
    let [text, lastRaw] = ['', ''];
    let ends = [];
    const gather = (heard) => {
        if (heard?.kind === 'text') {
            [text, lastRaw] = [(0, terminal_1.withPiece)(text, heard), heard.raw];
            while ((ends.at(-1)?.length ?? 0) > text.length)
                ends.pop();
            ends.push({ length: text.length, cursor: heard.end });
        }
        return heard !== undefined && (run.isCaughtUp || text.length >= WINDOW_LENGTH);
    };
    for (let isLast = false; !isLast;) {
        isLast = !(await run.watch(gather, deadline));
        if (isLast && run.isOver)
            await run.finish(gather);
        const index = await pattern.endOfMatch(text);
        if (index !== undefined) {
            const { cursor = 0 } = ends.find(({ length }) => length >= index) ?? {};
            const isWhole = text.slice(index - 1, -1).includes('\n') || lastRaw === '\n';
            const hasEnded = (heard) => heard?.kind === 'text' && heard.raw === '\n';
            if (!isWhole)
                await run.watch(hasEnded, run.now + LINE_END_MS);
            return cursor;
        }
        const dropped = text.lastIndexOf('\n', text.length - OVERLAP_LENGTH) + 1 ||
            text.length - WINDOW_LENGTH + OVERLAP_LENGTH;
        if (text.length <= OVERLAP_LENGTH || dropped <= 0)
            continue;
        text = text.slice(dropped);
        ends = ends.flatMap(({ length, cursor }) => length > dropped ? { length: length - dropped, cursor } : []);
    }
    return undefined;
}
