"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.SimulationNotes = void 0;
const duration_1 = require("../../formats/text/duration");
const locate_1 = require("../debugger/locate");
const MAX_LOOKS = { warning: 10, restart: 3, wrapped: 12 };
const MAX_RESTARTS = 5;
class SimulationNotes {
    held;
    runningBoard;
    call;
    found = {
        warnings: [],
        readsAfterWrap: [],
        restarts: [],
    };
    looks = { warning: 0, restart: 0, wrapped: 0 };
    pendingLooks = 0;
    constructor(held, runningBoard, call) {
        this.held = held;
        this.runningBoard = runningBoard;
        this.call = call;
    }
    get isLooking() {
        return this.pendingLooks > 0;
    }
    get report() {
        const { simulation, uptimeMs } = this.runningBoard;
        const { warnings, ...found } = this.found;
        const unplaced = simulation.circuit.doubts().map((text) => ({ text, place: undefined }));
        return {
            ...found,
            end: simulation.now,
            uptimeMs: uptimeMs + simulation.now / 1000,
            defaults: simulation.circuit.defaults(),
            signals: simulation.trace.changes,
            warnings: [...warnings, ...unplaced],
        };
    }
    take(notice) {
        const { warnings, readsAfterWrap, restarts } = this.found;
        if (notice.kind === 'wrapped')
            return this.look(notice, ({ location, callers = [] }) => {
                const frames = [location, ...callers];
                const caller = frames[frames.findIndex((frame) => frame?.function === 'k_uptime_get_32') + 1];
                const own = location?.own_frame;
                if (own && caller?.file === own.file && caller.line === own.line)
                    readsAfterWrap.push(own);
            });
        if (notice.kind === 'warning') {
            const remark = { text: notice.text, place: undefined };
            warnings.push(remark);
            return this.look(notice, ({ location }) => Object.assign(remark, { place: location?.own_frame ?? undefined }));
        }
        const cause = notice.cause === 'watchdog' ? 'watchdog' : 'software';
        const restart = {
            at_s: (0, duration_1.toSeconds)(this.runningBoard.simulation.now / 1000),
            cause,
            watchdog: notice.by,
        };
        restarts[Math.min(restarts.length, MAX_RESTARTS - 1)] = restart;
        return this.look(notice, ({ location, thread, threads }) => {
            const { address: _, ...place } = location?.own_frame ?? {};
            Object.assign(restart, thread === undefined ? { threads } : { thread, ...place });
        });
    }
    look({ kind }, use) {
        const { held, call } = this;
        if (this.looks[kind]++ >= MAX_LOOKS[kind] || held.debugger.trace?.isActive)
            return undefined;
        this.pendingLooks++;
        return held.turns
            .takeAnew(async () => void use(await (0, locate_1.locateProgram)(held, call)))
            .finally(() => this.pendingLooks--);
    }
}
exports.SimulationNotes = SimulationNotes;
