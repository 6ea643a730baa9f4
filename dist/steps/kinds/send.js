"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.send = exports.sendLine = exports.rawLine = void 0;
exports.type = type;
exports.awaitAnswer = awaitAnswer;
const step_1 = require("../step");
const typist_1 = require("../typist");
const rawLine = (line) => Buffer.from(`${line}\n`).toString('latin1');
exports.rawLine = rawLine;
async function type(run, keys, uart) {
    if (uart !== undefined)
        return run.apply({ uart, raw: keys.raw });
    run.typist.enqueue(keys, run.now);
    if (await run.until((heard) => heard?.kind === 'sent', run.deadline({}) + typist_1.PATIENCE_MS))
        return;
    throw run.miss({ verdict: 'timeout', problem: `The firmware was not ready for input ${run.inTime({})}.` });
}
async function awaitAnswer(run, limit = run.now + typist_1.PATIENCE_MS) {
    const { typist, listener } = run;
    const { last } = typist;
    const isAnswered = () => last?.prompt ? typist.isBackAtPrompt : !typist.unanswered || (typist.hasSpoken && listener.line === '');
    return !last || run.watch(() => run.isSpoilt || typist.last !== last || isAnswered(), limit);
}
const sendLine = (line, uart) => ({
    words: `send ${(0, step_1.quoted)(line)}`,
    when: `before ${(0, step_1.quoted)(line)} was typed`,
    acts: true,
    perform: (run) => type(run, { raw: (0, exports.rawLine)(line), after: 'prompt' }, uart),
});
exports.sendLine = sendLine;
exports.send = {
    key: 'send',
    options: ['uart'],
    read(value, step) {
        if (/[\r\n]/.test(value.text()))
            value.refuse('takes one line, with no line break. Use a step for each line');
        const uart = (0, step_1.readUart)(step);
        return (0, step_1.onUart)(uart, (0, exports.sendLine)(value.text(), uart));
    },
};
