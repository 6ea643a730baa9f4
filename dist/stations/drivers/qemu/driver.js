"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.qemu = void 0;
const node_util_1 = require("node:util");
const fault_cause_1 = require("../../../formats/console/fault-cause");
const check_1 = require("../../../system/check");
const failure_1 = require("../../../system/failure");
const programs_1 = require("../../../system/programs");
const load_1 = require("../../gdb/load");
const target_record_1 = require("../../target-record");
const trace_1 = require("../../trace");
const emulator_1 = require("./emulator");
const machine_1 = require("./machine");
class Emulators {
    station;
    settings;
    kind = 'emulator';
    sink;
    current;
    next;
    isBlank = true;
    constructor(station, settings) {
        this.station = station;
        this.settings = settings;
    }
    get inUse() {
        return this.current !== undefined;
    }
    async attach(call) {
        return this.current?.isAlive ? this.current : this.switchTo(await this.start(undefined, call));
    }
    async getReady(last, call) {
        if (!this.machineFor(last).mayReadFiles)
            this.next = await this.start(last, call);
    }
    async check(firmware, call) {
        if (this.next?.machine.mayReadFiles)
            await this.next.stop();
        const next = await this.take(firmware.main, call);
        try {
            if (!next.machine.loadsImage)
                await (0, load_1.checkLoadable)(next.core, firmware);
        }
        catch (error) {
            await next.stop();
            throw error;
        }
        this.next = next;
    }
    async flash(firmware, call) {
        const emulator = await this.switchTo(await this.take(firmware.main, call));
        const { core, machine } = emulator;
        const log = (0, trace_1.newLogPath)(this.station, firmware.main);
        if (log)
            await emulator.logInstructions(log);
        const written = machine.loadsImage ? {} : await (0, load_1.load)(core, firmware, emulator_1.START_S, call);
        this.isBlank = false;
        return written;
    }
    off() {
        const hasImage = (0, target_record_1.readTargetRecord)(this.station).image !== undefined;
        if (!hasImage)
            return new failure_1.Failure('TARGET_OFF', 'The emulator has no firmware. Use station_flash.');
        if (this.current?.isAlive && !this.isBlank)
            return undefined;
        const ending = this.current?.child.ending;
        const fate = ending ? `${(0, fault_cause_1.describeEnding)(ending)}; station_diagnose may say why` : 'has been stopped';
        return new failure_1.Failure('TARGET_OFF', `The emulator ${fate}. station_reset boots the last image again.`);
    }
    async exit() {
        return this.current?.exit();
    }
    async close() {
        await Promise.all([this.current?.stop(), this.next?.stop()]);
        [this.current, this.next] = [undefined, undefined];
    }
    async take(image, call) {
        const { next } = this;
        this.next = undefined;
        if (next?.isAlive && (0, node_util_1.isDeepStrictEqual)(next.machine, this.machineFor(image)))
            return next;
        await next?.stop();
        return this.start(image, call);
    }
    machineFor(image) {
        return (0, machine_1.machineFor)(this.station, this.settings.machine, image);
    }
    start(image, call) {
        return emulator_1.Emulator.start(this.station, this.machineFor(image), call);
    }
    async switchTo(emulator) {
        await this.current?.stop();
        [this.current, this.isBlank] = [emulator, true];
        const { stdout } = emulator.child.process;
        if (stdout)
            this.sink?.capture(stdout);
        return emulator;
    }
}
function partsOf(settings, station) {
    const emulators = new Emulators(station, settings);
    return {
        simulator: emulators,
        probe: {
            canWrite: true,
            get inUse() {
                return emulators.current?.isAlive;
            },
            attach: async (call) => (await emulators.attach(call)).core,
        },
        flasher: {
            check: (firmware, call) => emulators.check(firmware, call),
            flash: (firmware, _options, call) => emulators.flash(firmware, call),
        },
        console: {
            async open(sink) {
                emulators.sink = sink;
            },
            send: async (bytes) => void emulators.current?.child.process.stdin?.write(bytes),
        },
    };
}
async function checkEmulator({ program, options }) {
    const path = (0, emulator_1.findEmulator)(program, process.env);
    const [name = ''] = options[options.indexOf('-machine') + 1]?.replace(/^type=/, '').split(',') ?? [];
    const { stdout } = await (0, programs_1.captureOutput)(path, ['-machine', 'help']);
    return stdout.includes(`\n${name} `)
        ? (0, check_1.passed)('emulator', `${path} has the machine ${name}.`)
        : (0, check_1.failed)('emulator', `${path} has no machine ${name}.`, 'Run it with -machine help, and correct the config.');
}
exports.qemu = {
    key: 'qemu',
    isTarget: true,
    read(setting) {
        setting.withKeys('machine', 'cpu', 'program', 'args');
        const program = setting.get('program').text(machine_1.CORTEX_M3.program);
        const [machine, cpu] = [
            setting.get('machine').text(machine_1.CORTEX_M3.machine),
            setting.get('cpu').optional?.text(),
        ];
        const args = setting.get('args').texts();
        return {
            machine: {
                program: /[\\/]/.test(program) ? setting.get('program').path() : program,
                options: ['-machine', machine, ...(cpu ? ['-cpu', cpu] : []), ...args],
                mayReadFiles: args.length > 0,
            },
            board: machine === machine_1.CORTEX_M3.machine ? machine_1.CORTEX_M3.board : undefined,
        };
    },
    board: ({ board }) => board,
    examine: async ({ machine }) => machine ? [await checkEmulator(machine).catch((error) => (0, check_1.failedWith)('emulator', error))] : [],
    offers: () => [
        {
            name: 'qemu',
            description: 'Emulates any board that Zephyr can run in QEMU',
            source: 'built_in',
            settings: { board: machine_1.CORTEX_M3.board },
        },
    ],
    accepts({ machine }, { elf, facts, board }) {
        if (board)
            return !machine && facts?.emulator !== undefined;
        const emulated = machine ? [/riscv/.test(machine.program) ? 'riscv' : 'arm'] : ['arm', 'riscv'];
        return emulated.includes(elf?.machine ?? '');
    },
    takesAnyBoard: ({ machine }) => !machine,
    parts: partsOf,
};
