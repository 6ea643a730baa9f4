"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.ProgramBoard = void 0;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const simulation_1 = require("../../../formats/simulation/simulation");
const digest_1 = require("../../../system/digest");
const files_1 = require("../../../system/files");
const limits_1 = require("../../../system/limits");
const PACE_MS = 10;
class ProgramBoard {
    folder;
    simulation;
    uptimeMs;
    leader;
    pacer;
    program;
    storage = new Map();
    typed = [];
    constructor(board, folder, { seed = 0, simulation: setup }) {
        this.folder = folder;
        for (const { path } of folder ? board.parts : []) {
            const bytes = (0, files_1.readBytes)(this.fileOf(path), limits_1.LIMITS.firmwareBytes);
            if (bytes)
                this.storage.set(path, bytes);
        }
        this.uptimeMs = setup?.uptimeMs ?? 0;
        this.simulation = new simulation_1.Simulation(board, {
            seed,
            uptime: Math.round(this.uptimeMs * 1000),
            storage: this.storage,
            write: (text) => this.program?.input.write(text),
            onEvent: (event) => this.hear(event),
            onNotice: (notice) => this.leader?.notice(notice),
        });
        if (!setup)
            this.lead(undefined);
    }
    attach(input, output, sink) {
        this.program = { input: input.on('error', () => { }), output, sink };
        output.on('data', (chunk) => {
            if (this.program?.output === output)
                this.simulation.hear(chunk.toString('latin1'));
        });
        return this;
    }
    detach() {
        if (!this.program)
            return;
        [this.program, this.typed] = [undefined, []];
        this.simulation.reset();
        this.save();
    }
    send(bytes) {
        if (this.simulation.isStill)
            this.simulation.send(bytes);
        else
            this.typed.push(bytes);
    }
    lead(leader) {
        this.leader = leader;
        this.throttle(false);
        clearInterval(this.pacer);
        if (leader)
            return;
        const { simulation } = this;
        let last = performance.now();
        this.pacer = setInterval(() => {
            const elapsed = Math.min(performance.now() - last, 10 * PACE_MS);
            last = performance.now();
            if (simulation.isStill)
                simulation.run(simulation.now + Math.round(elapsed * 1000), true);
        }, PACE_MS).unref();
    }
    throttle(isOn) {
        this.program?.output[isOn ? 'pause' : 'resume']();
    }
    close() {
        clearInterval(this.pacer);
    }
    fileOf(path) {
        return (0, node_path_1.join)(this.folder ?? '', `${(0, digest_1.digest)(path)}.bin`);
    }
    save() {
        for (const [path, bytes] of this.folder ? this.storage : [])
            (0, node_fs_1.writeFileSync)(this.fileOf(path), bytes);
    }
    hear(event) {
        if (event.kind === 'still')
            for (const bytes of this.typed.splice(0))
                this.simulation.send(bytes);
        const isNews = this.leader?.hear(event) === true;
        if (event.kind === 'bytes' && event.uart === undefined)
            this.program?.sink.write(event.bytes);
        return isNews;
    }
}
exports.ProgramBoard = ProgramBoard;
