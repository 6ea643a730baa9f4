"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.WestFlasher = void 0;
const node_path_1 = require("node:path");
const failure_1 = require("../../../system/failure");
const serial_1 = require("../../../system/serial");
const image_1 = require("../../images/image");
const run_command_1 = require("../run-command");
const adapters_1 = require("../runners/adapters");
const flashers_1 = require("../runners/flashers");
const known_boards_1 = require("../runners/known-boards");
const protection_1 = require("../runners/protection");
const servers_1 = require("../runners/servers");
const wiring_1 = require("../runners/wiring");
const identity_1 = require("./identity");
const server_1 = require("./server");
const FLASH_S = 600;
class WestFlasher {
    station;
    unit;
    console;
    probe;
    isCommand = true;
    plan;
    constructor(station, unit, console, probe) {
        this.station = station;
        this.unit = unit;
        this.console = console;
        this.probe = probe;
    }
    async check({ main }, call) {
        const { build_dir: buildDir = '', path, facts } = main;
        const runners = facts?.runners;
        const isBuildsOwn = Object.values(runners?.files ?? {}).includes(path) ||
            ((0, node_path_1.dirname)(path) === buildDir && /merged/.test(path));
        if (!runners || !isBuildsOwn)
            throw (0, image_1.refuseImage)(path, 'is not what a Zephyr build gives west to flash', 'Flash by build_id, or give the station commands.flash');
        if (facts.movedFrom)
            throw (0, image_1.refuseImage)(path, `lies in a copy of the sysbuild folder ${facts.movedFrom}, whose images west would take`, 'Build it again');
        const device = this.unit.findProbe();
        const env = (0, run_command_1.withWest)(call.env, this.unit.settings.west);
        const runner = await this.chooseRunner(runners, device, { ...call, env });
        (0, wiring_1.saveWiring)(this.station, {
            console: facts.console,
            consolePort: (0, known_boards_1.consolePortOf)(facts),
            isShared: (0, flashers_1.runnerNamed)(runner).usesConsole === true,
            servers: (0, servers_1.serverPlans)(facts, { adapter: device.adapter, serial: device.serial }, this.unit.settings.runner),
        });
        await this.console.follow();
        this.plan = { runner, buildDir, facts, device };
    }
    async flash(_firmware, _options, call) {
        if (!this.plan)
            return {};
        const { runner, buildDir, facts, device } = this.plan;
        const { west, runnerArgs = [] } = this.unit.settings;
        const unit = { serial: device.serial, port: this.console.device };
        const words = [...(0, flashers_1.westFlashWords)(buildDir, runner, facts, unit), ...runnerArgs];
        let isLocked = false;
        const advise = (output) => {
            (0, protection_1.checkNotErased)(output);
            const trouble = (0, flashers_1.knownTrouble)(output, device.vendor);
            isLocked = trouble?.isLocked === true;
            return trouble?.advice ?? 'See its output';
        };
        const run = (signal) => (0, run_command_1.runStationCommand)({ words, cwd: west.zephyrBase ?? buildDir, timeoutS: FLASH_S, advise }, { signal, env: (0, run_command_1.withWest)(call.env, west) }).then(protection_1.checkNotErased);
        await (device.adapter?.isBootloader ? run(call.signal) : this.unit.whilePresent(run, call.signal)).catch((error) => {
            const { message, details } = (0, failure_1.toFailure)(error);
            throw isLocked ? new failure_1.Failure('TARGET_LOCKED', message, details) : error;
        });
        (0, identity_1.rememberBoard)(this.station, device, facts);
        this.probe?.allowReset();
        return {};
    }
    async replayBoot(mark, { env }) {
        const { device } = this.console;
        if (device && this.plan && (0, flashers_1.runnerNamed)(this.plan.runner).usesConsole)
            await (0, serial_1.pulseResetLine)(device, (0, run_command_1.withWest)(env, this.unit.settings.west), mark);
    }
    async chooseRunner(runners, { adapter, name }, call) {
        const { runner: wanted } = this.unit.settings;
        const all = Object.keys(runners.args);
        const fitting = wanted
            ? all.filter((runner) => runner === wanted)
            : (0, adapters_1.runnersThrough)(adapter, runners, runners.flashDefault);
        let objection;
        for (const runner of fitting.filter((each) => (0, flashers_1.isInstalled)(each, runners, call.env))) {
            const device = runner === 'jlink' ? (0, adapters_1.valuesOf)(runners.args.jlink ?? [], '--device').at(-1) : undefined;
            objection = await (0, server_1.vetJlink)(device, this.unit, call);
            if (!objection)
                return runner;
        }
        if (objection)
            throw new failure_1.Failure('FLASHER_NOT_FOUND', `Nothing was flashed. ${objection}.`);
        if (fitting.length > 0)
            throw new failure_1.Failure('FLASHER_NOT_FOUND', `No program that can flash this board is installed. Get one of these: ${(0, flashers_1.describeSources)(fitting)}.`);
        const problem = wanted
            ? `has no runner ${wanted}`
            : `cannot be flashed through a ${adapter?.name ?? name}`;
        throw new failure_1.Failure('UNSUPPORTED', `This build's board ${problem}. Its runners are ${all.join(', ')}. Check the board, and runner: in the config.`);
    }
}
exports.WestFlasher = WestFlasher;
