"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.WestFlasher = void 0;
const node_path_1 = require("node:path");
const failure_1 = require("../../../system/failure");
const serial_1 = require("../../../system/serial");
const image_1 = require("../../images/image");
const run_command_1 = require("../run-command");
const flashers_1 = require("../runners/flashers");
const servers_1 = require("../runners/servers");
const wiring_1 = require("../runners/wiring");
const FLASH_S = 600;
class WestFlasher {
    station;
    unit;
    console;
    isCommand = true;
    plan;
    constructor(station, unit, console) {
        this.station = station;
        this.unit = unit;
        this.console = console;
    }
    async check({ main }, { env }) {
        const { build_dir: buildDir = '', path, facts } = main;
        const runners = facts?.runners;
        const isBuildsOwn = Object.values(runners?.files ?? {}).includes(path) ||
            ((0, node_path_1.dirname)(path) === buildDir && /merged/.test(path));
        if (!runners || !isBuildsOwn)
            throw (0, image_1.refuseImage)(path, 'is not what a Zephyr build gives west to flash', 'Flash by build_id, or give the station commands.flash');
        if (facts.movedFrom)
            throw (0, image_1.refuseImage)(path, `lies in a copy of the sysbuild folder ${facts.movedFrom}, whose images west would take`, 'Build it again');
        const device = this.unit.findProbe();
        const runner = this.chooseRunner(runners, device, (0, run_command_1.withWest)(env, this.unit.settings.west));
        const preferred = [this.unit.settings.runner, runners.debugDefault, ...Object.keys(runners.args)].flatMap((name) => name ?? []);
        const usable = [...new Set(preferred)].filter((name) => device.adapter?.runners.includes(name) ?? true);
        (0, wiring_1.saveWiring)(this.station, {
            console: facts.console,
            isShared: (0, flashers_1.runnerNamed)(runner).usesConsole === true,
            servers: (0, servers_1.serverPlans)(usable, runners, device.serial),
        });
        await this.console.follow();
        this.plan = { runner, buildDir, device };
    }
    async flash(_firmware, _options, call) {
        if (!this.plan)
            return {};
        const { runner, buildDir, device } = this.plan;
        const { west, runnerArgs = [] } = this.unit.settings;
        const unit = { serial: device.serial, port: this.console.device };
        const words = [
            'west',
            'flash',
            '--skip-rebuild',
            '-d',
            buildDir,
            '-r',
            runner,
            ...(0, flashers_1.runnerNamed)(runner).options(unit),
            ...runnerArgs,
        ];
        let isLocked = false;
        const advise = (output) => {
            const trouble = (0, flashers_1.knownTrouble)(output, device.vendor);
            isLocked = trouble?.isLocked === true;
            return trouble?.advice ?? 'See its output';
        };
        const run = (signal) => (0, run_command_1.runStationCommand)({ words, cwd: west.zephyrBase ?? buildDir, timeoutS: FLASH_S, advise }, { signal, env: (0, run_command_1.withWest)(call.env, west) });
        await (device.adapter?.isBootloader ? run(call.signal) : this.unit.whilePresent(run, call.signal)).catch((error) => {
            const { message, details } = (0, failure_1.toFailure)(error);
            throw isLocked ? new failure_1.Failure('TARGET_LOCKED', message, details) : error;
        });
        return {};
    }
    async replayBoot(mark, { env }) {
        const { device } = this.console;
        if (device && this.plan && (0, flashers_1.runnerNamed)(this.plan.runner).usesConsole)
            await (0, serial_1.pulseResetLine)(device, (0, run_command_1.withWest)(env, this.unit.settings.west), mark);
    }
    chooseRunner(runners, { adapter, name }, env) {
        const { runner: wanted } = this.unit.settings;
        const all = [...new Set([runners.flashDefault ?? [], Object.keys(runners.args)].flat())];
        const fitting = all.filter((runner) => wanted ? runner === wanted : (adapter?.runners.includes(runner) ?? true));
        const installed = fitting.find((runner) => (0, flashers_1.isInstalled)(runner, runners, env));
        if (installed)
            return installed;
        if (fitting.length > 0)
            throw new failure_1.Failure('FLASHER_NOT_FOUND', `No program that can flash this board is installed. Get one of these: ${(0, flashers_1.describeSources)(fitting)}.`);
        const problem = wanted
            ? `has no runner ${wanted}`
            : `cannot be flashed through a ${adapter?.name ?? name}`;
        throw new failure_1.Failure('UNSUPPORTED', `This build's board ${problem}. Its runners are ${all.join(', ')}. Check the board, and runner: in the config.`);
    }
}
exports.WestFlasher = WestFlasher;
