"use strict";
var __createBinding = (this && this.__createBinding) || (Object.create ? (function(o, m, k, k2) {
    if (k2 === undefined) k2 = k;
    var desc = Object.getOwnPropertyDescriptor(m, k);
    if (!desc || ("get" in desc ? !m.__esModule : desc.writable || desc.configurable)) {
      desc = { enumerable: true, get: function() { return m[k]; } };
    }
    Object.defineProperty(o, k2, desc);
}) : (function(o, m, k, k2) {
    if (k2 === undefined) k2 = k;
    o[k2] = m[k];
}));
var __setModuleDefault = (this && this.__setModuleDefault) || (Object.create ? (function(o, v) {
    Object.defineProperty(o, "default", { enumerable: true, value: v });
}) : function(o, v) {
    o["default"] = v;
});
var __importStar = (this && this.__importStar) || (function () {
    var ownKeys = function(o) {
        ownKeys = Object.getOwnPropertyNames || function (o) {
            var ar = [];
            for (var k in o) if (Object.prototype.hasOwnProperty.call(o, k)) ar[ar.length] = k;
            return ar;
        };
        return ownKeys(o);
    };
    return function (mod) {
        if (mod && mod.__esModule) return mod;
        var result = {};
        if (mod != null) for (var k = ownKeys(mod), i = 0; i < k.length; i++) if (k[i] !== "default") __createBinding(result, mod, k[i]);
        __setModuleDefault(result, mod);
        return result;
    };
})();
Object.defineProperty(exports, "__esModule", { value: true });
exports.HostProgram = exports.MACHINES = void 0;
const promises_1 = require("node:timers/promises");
const node_util_1 = require("node:util");
const fault_cause_1 = require("../../../formats/console/fault-cause");
const board_1 = require("../../../formats/simulation/board");
const failure_1 = require("../../../system/failure");
const one_stream_1 = require("../../../system/one-stream");
const process_table_1 = require("../../../system/process-table");
const programs_1 = require("../../../system/programs");
const child_1 = require("../../child");
const copies_1 = require("../../images/copies");
const trace_1 = require("../../trace");
const native_sim_1 = require("./native-sim");
const storage_1 = require("./storage");
const under_gdb_1 = require("./under-gdb");
const MACHINES_BY_HOST = {
    x64: ['x86_64', 'x86'],
    ia32: ['x86'],
    arm64: ['aarch64', 'arm'],
    arm: ['arm'],
    riscv64: ['riscv'],
};
exports.MACHINES = MACHINES_BY_HOST[process.arch] ?? [];
const hasSanitizer = ({ bytes }) => ['__asan_init', '__lsan_init'].some((name) => bytes.includes(name));
const checksLeaks = (image) => hasSanitizer(image) && !image.bytes.includes('CONFIG_BRINGUP_MEMORY_CHECKS\0');
const withoutLeakCheck = (env) => ({
    ...env,
    LSAN_OPTIONS: `${env.LSAN_OPTIONS ?? ''}:detect_leaks=0`,
});
function unbuffer(image, env) {
    if (!image.elf || image.elf.machine !== exports.MACHINES[0] || hasSanitizer(image))
        return [];
    const stdbuf = (0, programs_1.findProgram)('stdbuf', (0, programs_1.pathFolders)(env));
    return stdbuf ? [stdbuf, '-o0'] : [];
}
class HostProgram {
    station;
    args;
    kind = 'program';
    machine = exports.MACHINES[0] ?? process.arch;
    console = {
        open: async (sink) => {
            this.sink = sink;
        },
        send: async (bytes) => this.talk?.send(bytes),
    };
    sink;
    runningBoard;
    talk;
    folder;
    rebooting;
    image;
    seed;
    running;
    debugged;
    spare;
    constructor(station, args) {
        this.station = station;
        this.args = args;
    }
    get inUse() {
        return this.running !== undefined;
    }
    async getReady(last, { env }) {
        if ((0, copies_1.symbolsOf)(this.station, last)?.hasDebugInfo)
            this.spare = under_gdb_1.ProgramUnderGdb.prepare(this.station, this.withLedger(env));
    }
    async replaceWith(image, { storage, seed, simulation, isRestart }) {
        await this.stop();
        [this.image, this.seed] = [image, seed];
        this.folder = (0, storage_1.prepareStorage)(this.station, storage);
        if (isRestart && this.runningBoard)
            return;
        this.runningBoard?.close();
        const board = (0, board_1.boardInImage)(image.bytes);
        this.runningBoard =
            board && new (await Promise.resolve().then(() => __importStar(require('./program-board')))).ProgramBoard(board, this.folder, { seed, simulation });
    }
    async launch(call, staysHalted = false, trap) {
        const { image, sink } = this;
        if (!image || !sink)
            return;
        const probes = (0, trace_1.probesPath)(this.station, image);
        const env = { ...this.withLedger(call.env), ...(probes && { BRINGUP_PROBES: probes }) };
        const debugged = await this.launchUnderGdb(image, env, { staysHalted, trap }, sink);
        if (debugged instanceof failure_1.Failure && staysHalted)
            throw debugged;
        const running = debugged instanceof failure_1.Failure ? await this.launchPlainly(image, env, sink) : debugged;
        [this.debugged, this.running] = [debugged, running];
        void running.ended.then(() => {
            if (this.running !== running || running.ending?.code !== 1 || !this.talk?.hasAskedToReboot)
                return;
            this.rebooting = this.launch(call, false, trap)
                .catch(() => { })
                .finally(() => {
                this.rebooting = undefined;
            });
        });
    }
    async isIdle() {
        const symbols = this.image && (0, copies_1.symbolsOf)(this.station, this.image);
        return symbols !== undefined && (0, native_sim_1.isKernelIdle)(symbols, async (...range) => this.peek(...range));
    }
    peek(address, length) {
        const pid = this.running?.pid;
        return pid === undefined ? Buffer.of() : (0, process_table_1.readProcessMemory)(pid, address, length);
    }
    debuggee() {
        const { debugged } = this;
        if (debugged instanceof under_gdb_1.ProgramUnderGdb && !debugged.ending)
            return debugged;
        throw this.off() ?? debugged;
    }
    get isHalted() {
        return this.debugged instanceof under_gdb_1.ProgramUnderGdb && this.debugged.isHalted;
    }
    off() {
        const ending = this.running?.ending;
        if ((this.running && !ending) || this.rebooting)
            return undefined;
        const how = this.running?.wasLost ? 'ended with its gdb' : ending && (0, fault_cause_1.describeEnding)(ending);
        const fate = how ? `The program ${how}` : 'No program is running';
        return new failure_1.Failure('TARGET_OFF', `${fate}. station_flash starts one, and station_reset the last one.`);
    }
    async exit() {
        if (this.debugged instanceof under_gdb_1.ProgramUnderGdb)
            await this.debugged.settle();
        await (0, promises_1.setImmediate)().then(() => this.rebooting);
        return this.running?.wasLost ? undefined : this.running?.ending;
    }
    async close() {
        await this.spare?.stop();
        this.spare = undefined;
        await this.stop();
        this.runningBoard?.close();
    }
    async stop() {
        await this.rebooting;
        const { running } = this;
        [this.running, this.talk] = [undefined, undefined];
        await running?.stop();
        this.runningBoard?.detach();
    }
    withLedger(env) {
        return { ...env, BRINGUP_HEAPS: (0, trace_1.heapLedgerPath)(this.station) };
    }
    connect(input, output, sink) {
        this.talk = this.runningBoard?.attach(input, output, sink) ?? new native_sim_1.ProgramConsole(input, output, sink);
    }
    async launchUnderGdb(image, env, { staysHalted, trap }, sink) {
        const symbols = (0, copies_1.symbolsOf)(this.station, image);
        if (!symbols?.hasDebugInfo)
            return new failure_1.Failure('NO_DEBUG_INFO', `${image.path} has no debugging information. Build it with -g, and do not strip it.`);
        if (!staysHalted && checksLeaks(image))
            return new failure_1.Failure('UNSUPPORTED', 'A program with a sanitizer is not started under gdb. Use station_run_to with restart: true.');
        const program = await this.takeGdb(checksLeaks(image) ? withoutLeakCheck(env) : env);
        if (!program)
            return new failure_1.Failure('GDB_NOT_FOUND', 'No gdb was found when the program started. Install gdb, then use station_reset.');
        this.connect(program.input, program.output, sink);
        try {
            await program.launch({
                symbols,
                wrapper: unbuffer(image, env),
                args: this.argsFor(image),
                folder: this.folder,
                staysHalted,
                trap,
            });
            return program;
        }
        catch (error) {
            await program.stop();
            return new failure_1.Failure('DEBUGGER_ERROR', `gdb could not start the program; this machine may forbid ptrace. ${(0, failure_1.errorMessage)(error)}`);
        }
    }
    argsFor(image) {
        return [...(0, native_sim_1.consoleOptions)(image), ...this.args, ...(0, native_sim_1.seedOptions)(image, this.seed)];
    }
    async takeGdb(env) {
        const { spare } = this;
        this.spare = undefined;
        if (spare && !spare.ending && (0, node_util_1.isDeepStrictEqual)({ ...spare.env }, env))
            return spare;
        await spare?.stop();
        return under_gdb_1.ProgramUnderGdb.prepare(this.station, env);
    }
    async launchPlainly(image, env, sink) {
        const { station } = this;
        try {
            const child = new child_1.Child(station, (0, one_stream_1.withOneStream)([...unbuffer(image, env), (0, copies_1.copyPath)(station, image), ...this.argsFor(image)]), env, undefined, this.folder);
            const { stdin, stdout, stderr } = child.process;
            if (stdin && stdout)
                this.connect(stdin, stdout, sink);
            if (stderr)
                sink.capture(stderr);
            await child.started;
            return Object.assign(child, { pid: child.process.pid });
        }
        catch (error) {
            throw new failure_1.Failure('STATION_ERROR', `${image.path} could not be started (${(0, failure_1.errorMessage)(error)}). Check that this machine can run it.`);
        }
    }
}
exports.HostProgram = HostProgram;
