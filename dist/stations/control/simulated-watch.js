"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.SimulatedWatch = void 0;
const node_events_1 = require("node:events");
const node_util_1 = require("node:util");
const png_1 = require("../../formats/images/png");
const failure_1 = require("../../system/failure");
const simulation_notes_1 = require("./simulation-notes");
const used_signals_1 = require("./used-signals");
const watch_1 = require("./watch");
const BACKLOG = 5000;
const MICROSECOND = 0.001;
class SimulatedWatch extends watch_1.Watch {
    runningBoard;
    events = [];
    outputs;
    uarts;
    findings;
    values = {};
    progress = { time: -1, moment: 0 };
    constructor(held, runningBoard, request, call) {
        const { outputs, uarts } = (0, used_signals_1.findUsedSignals)(runningBoard.simulation.circuit, request.uses ?? []);
        super(held, request, call);
        this.runningBoard = runningBoard;
        [this.outputs, this.uarts] = [outputs, uarts];
        this.findings = new simulation_notes_1.SimulationNotes(held, runningBoard, call);
        runningBoard.lead({ hear: (event) => this.hear(event), notice: (notice) => this.findings.take(notice) });
        call.signal.addEventListener('abort', () => runningBoard.lead(undefined));
        this.hear({ kind: 'change' });
        if (runningBoard.simulation.isStill)
            this.hear({ kind: 'boot' });
    }
    async next(until, isPassive = false) {
        const { simulation } = this.runningBoard;
        const goal = Math.min(Math.round(until * 1000), Number.MAX_SAFE_INTEGER);
        const isThere = () => simulation.isSettled && simulation.now >= goal;
        this.takeNotes();
        if (simulation.isStill && this.events.length === 0 && !isThere() && !this.isOver) {
            this.progress.time = -1;
            simulation.run(goal, isPassive);
        }
        await this.pause(() => this.events.length >= BACKLOG);
        if (simulation.isStill && !this.isOver)
            await this.check('routine', false);
        this.takeNotes();
        const events = this.events.splice(0);
        this.runningBoard.throttle(false);
        const now = simulation.now / 1000 - (simulation.isSettled ? 0 : MICROSECOND);
        const isOut = isThere() || (this.isOver && events.length === 0);
        return { events, now: isOut ? Math.max(now, until) : now };
    }
    async send(raw) {
        if (!(await this.standStill()))
            return;
        this.push({ kind: 'sent' });
        if (this.runningBoard.simulation.send(Buffer.from(raw, 'latin1')))
            return;
        throw new failure_1.Failure('UNSUPPORTED', 'The simulated board has no UART as its console, so nothing can be typed to it.');
    }
    async apply(stimulus) {
        const { simulation } = this.runningBoard;
        if (!(await this.standStill()))
            return;
        if ('uart' in stimulus)
            simulation.send(Buffer.from(stimulus.raw, 'latin1'), simulation.circuit.uart(stimulus.uart));
        else {
            if (Object.keys(stimulus.inputs).some((name) => simulation.isUnseen(name)))
                simulation.run(simulation.now, true);
            if (!(await this.standStill()))
                return;
            for (const [name, value] of Object.entries(stimulus.inputs))
                simulation.set(name, value);
        }
        this.push({ kind: 'applied', stimulus });
    }
    async screenshot() {
        return (0, png_1.encodePng)(this.runningBoard.simulation.circuit.picture()).toString('base64');
    }
    async isIdleForGood() {
        return false;
    }
    async report() {
        return this.findings.report;
    }
    async standStill() {
        while (!this.runningBoard.simulation.isStill && !this.isOver) {
            this.runningBoard.throttle(false);
            await this.pause(() => false);
        }
        return !this.isOver;
    }
    async pause(isEnough) {
        const { simulation } = this.runningBoard;
        const isDone = () => simulation.isStill || this.isOver || isEnough();
        const stop = new AbortController();
        const timer = setTimeout(() => stop.abort(), watch_1.LONGEST_WAIT_MS);
        while (!isDone() && !stop.signal.aborted)
            await (0, node_events_1.once)(this.held.events, 'change', stop).catch(() => { });
        clearTimeout(timer);
        this.call.signal.throwIfAborted();
        if (simulation.now !== this.progress.time || simulation.isStill || this.findings.isLooking)
            this.progress = { time: simulation.now, moment: performance.now() };
        else if (performance.now() - this.progress.moment > (this.request.stallMs ?? Infinity) && !this.isOver) {
            this.isOver = true;
            this.push({ kind: 'stalled' });
        }
    }
    takeNotes() {
        const at = this.runningBoard.simulation.now / 1000;
        for (const { happening } of this.notes.splice(0))
            this.events.push({ ...happening, at });
    }
    push(happening) {
        this.takeNotes();
        if (this.events.push({ ...happening, at: this.runningBoard.simulation.now / 1000 }) === BACKLOG) {
            this.runningBoard.throttle(true);
            this.held.events.emit('change');
        }
        return true;
    }
    hear(event) {
        switch (event.kind) {
            case 'boot':
                return this.push({ kind: 'entry' });
            case 'still':
                this.held.events.emit('change');
                return false;
            case 'change': {
                const values = Object.fromEntries(this.outputs.map(([name, read]) => [name, read()]));
                if ((0, node_util_1.isDeepStrictEqual)(values, this.values))
                    return false;
                this.values = values;
                return this.push({ kind: 'outputs', values });
            }
            default: {
                const raw = event.bytes.toString('latin1');
                if (event.uart === undefined)
                    return this.push({ kind: 'text', raw, cursor: this.held.log.end });
                const uart = this.uarts.get(event.uart);
                return uart !== undefined && this.push({ kind: 'uart', uart, raw });
            }
        }
    }
}
exports.SimulatedWatch = SimulatedWatch;
