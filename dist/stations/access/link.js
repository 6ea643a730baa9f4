"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.withLink = withLink;
const text_1 = require("../../formats/text/text");
const signals_1 = require("../../steps/signals");
const booking_1 = require("./booking");
const door_1 = require("./door");
async function withLink(call, check, request, work) {
    const { line } = await (0, door_1.callKeeper)(call, check, { operation: 'watch', args: request });
    const ask = async (method, ...args) => {
        check();
        return (await line.ask({ method, args }).catch((error) => {
            check();
            throw error;
        }));
    };
    const evaluated = new Set();
    const link = {
        next: (until, isPassive = false) => ask('next', Math.min(until, Number.MAX_VALUE), isPassive),
        async send(raw) {
            await (0, door_1.audited)(call, 'console', async (details) => {
                details.sent_bytes = raw.length;
                return { sent: await ask('send', raw) };
            });
        },
        async apply(stimulus) {
            await (0, door_1.audited)(call, 'inputs' in stimulus ? 'set' : 'console', async (details) => {
                if ('inputs' in stimulus)
                    details.inputs = (0, signals_1.describeSignals)(stimulus.inputs);
                else
                    details.sent_bytes = stimulus.raw.length;
                return { applied: await ask('apply', stimulus) };
            });
        },
        screenshot: () => ask('screenshot'),
        report: () => ask('report'),
        reset: async () => void (await (0, door_1.audited)(call, 'reset', async () => ({ reset: await ask('reset') }))),
        evaluate(expressions) {
            const text = (0, text_1.clip)(expressions.join(', '), 300);
            if (evaluated.has(text))
                return ask('evaluate', expressions);
            evaluated.add(text);
            return (0, door_1.audited)(call, 'eval', (details) => {
                details.expressions = text;
                return ask('evaluate', expressions);
            });
        },
        isIdle: () => ask('isIdle'),
        logDelayMs: () => ask('logDelayMs'),
        isIdleForGood: () => ask('isIdleForGood'),
        async finish() {
            await ask('finish');
            if (request.sha256)
                await (0, booking_1.confirmBooking)(call.station).then(check);
        },
    };
    return work(link).finally(line.close);
}
