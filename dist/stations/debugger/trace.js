"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.StopTrace = void 0;
const mi_1 = require("../../formats/gdb/mi");
const text_1 = require("../../formats/text/text");
const failure_1 = require("../../system/failure");
const budget_1 = require("../../tool/budget");
const breakpoints_1 = require("../gdb/mi/breakpoints");
const expression_1 = require("../gdb/mi/expression");
const process_1 = require("../gdb/mi/process");
const goal_1 = require("./goal");
const stop_1 = require("./stop");
const ARRIVALS = ['breakpoint-hit', 'watchpoint-trigger', 'end-stepping-range', 'function-finished'];
function outOfComparators({ of, taken }) {
    const advice = of === 'watchpoint'
        ? 'Watch one aligned member of at most 4 bytes.'
        : 'An inlined function needs one for each copy, so choose a line in its caller.';
    return new failure_1.Failure('LIMIT_EXCEEDED', `The core took ${(0, text_1.plural)(taken, `hardware ${of}`)}, and this needs more. ${advice}`);
}
class StopTrace {
    control;
    plan;
    sources;
    isActive = true;
    wasDiverted = false;
    failure;
    recorded = [];
    ended;
    note;
    ending = new AbortController();
    constructor(control, plan, sources, options) {
        this.control = control;
        this.plan = plan;
        this.sources = sources;
        this.ended = this.run(options);
    }
    static async start(held, plan, options, call) {
        const debuggee = await held.debugger.debuggee(call);
        const sources = held.sources(call, held.parts.probe && (await held.target(call)));
        return new StopTrace(await debuggee.control(), plan, sources, options);
    }
    get stops() {
        const { recorded } = this;
        const first = recorded.length > 1 ? (0, budget_1.fitInAnswer)(recorded.slice(0, -1), 0.55) : [];
        const stops = [...first, ...recorded.slice(-1)];
        return { stops, stops_left_out: recorded.length - stops.length || undefined, note: this.note };
    }
    end() {
        this.ending.abort();
        return this.ended;
    }
    async run({ isAtReset, afterwards, timeoutS }) {
        const { control, plan } = this;
        const timer = setTimeout(() => this.ending.abort(), timeoutS * 1000);
        let leave = afterwards;
        try {
            this.note = await (0, goal_1.setGoal)(control.gdb, plan.goal, this.sources, isAtReset);
            while (this.recorded.length < plan.hits && (await this.advance()))
                ;
            if (this.recorded.length < plan.hits && !this.wasDiverted)
                leave = 'running';
        }
        catch (error) {
            const shortage = control.shortage?.();
            this.failure = shortage ? outOfComparators(shortage) : (0, failure_1.toFailure)(error);
            if (control.wasRunning || isAtReset)
                leave = 'running';
        }
        clearTimeout(timer);
        await this.removeBreakpoints().catch(() => { });
        await control.release(leave);
        this.isActive = false;
    }
    async removeBreakpoints() {
        const { gdb, trap } = this.control;
        const own = (await (0, breakpoints_1.listBreakpoints)(gdb))
            .map(({ number }) => (0, mi_1.miText)(number))
            .filter((number) => number !== trap);
        if (own.length > 0)
            await gdb.send(`-break-delete ${own.join(' ')}`);
    }
    async advance() {
        const { plan, sources, ending } = this;
        const { gdb } = this.control;
        if (ending.signal.aborted)
            return false;
        await gdb.send((0, goal_1.commandFor)(plan.goal));
        const stop = await gdb.stopped(ending.signal).catch(() => gdb.interrupt());
        if (stop.error)
            throw new process_1.GdbRefusal((0, mi_1.miText)(stop.error));
        if (!ARRIVALS.includes((0, mi_1.miText)(stop.reason))) {
            this.wasDiverted = !ending.signal.aborted;
            return false;
        }
        const ownFrame = await (0, stop_1.enterStop)(gdb, plan, sources);
        if (await this.isConditionMet())
            this.recorded.push(await (0, stop_1.describeStop)(gdb, stop, plan, sources, ownFrame));
        return true;
    }
    async isConditionMet() {
        const { condition } = this.plan;
        const { gdb } = this.control;
        if (condition === undefined)
            return true;
        try {
            await (0, expression_1.checkExpression)(gdb, condition);
            return (await (0, expression_1.evaluateNumber)(gdb, `!!(${condition})`)) === 1;
        }
        catch (error) {
            if (!(error instanceof process_1.GdbRefusal))
                throw error;
            throw new failure_1.Failure('INVALID_ARGUMENTS', `Argument "condition" cannot be evaluated at the stop: ${(0, text_1.clip)(error.said, 200)} ${this.note ?? ''}`.trim());
        }
    }
}
exports.StopTrace = StopTrace;
