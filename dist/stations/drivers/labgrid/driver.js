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
exports.labgrid = void 0;
const node_path_1 = require("node:path");
const load_1 = require("../../gdb/load");
const run_command_1 = require("../run-command");
const owned_server_1 = require("../runners/owned-server");
const wiring_1 = require("../runners/wiring");
const console_1 = require("./console");
const hold_1 = require("./hold");
const probe_1 = require("./probe");
const DEFAULT_PORT = 20408;
const FLASH_S = 600;
const POWER_S = 120;
function readCoordinator(setting) {
    const text = setting.optional?.text() ?? process.env.LG_COORDINATOR;
    if (!text)
        return setting.refuse('is missing. Add it, or set LG_COORDINATOR');
    const [, name, address, port = DEFAULT_PORT] = /^(?:([\w.-]+)|\[([\da-f:.]+)\])(?::(\d+))?$/i.exec(text) ?? [];
    const host = name ?? address;
    if (host && Number(port) > 0 && Number(port) < 65536)
        return { host, port: Number(port) };
    const source = setting.optional ? '' : ' from LG_COORDINATOR';
    const age = /^wss?:/.test(text) ? '. That is the address of a labgrid before 25.0, which is too old' : '';
    return setting.refuse(`must be HOST or HOST:PORT, not "${text}"${source}${age}`);
}
const poolOfPlaces = (wish, station) => ({
    places: async () => (await Promise.resolve().then(() => __importStar(require('./pool')))).places(wish),
    confirm: async (hold) => (await Promise.resolve().then(() => __importStar(require('./pool')))).confirm(hold),
    giveBack: async (hold) => (await Promise.resolve().then(() => __importStar(require('./pool')))).giveBack(hold),
    async hold(events, signal) {
        (0, wiring_1.forgetWiring)(station);
        await (await Promise.resolve().then(() => __importStar(require('./pool')))).hold(wish, events, signal);
    },
});
const clientPower = (cwd) => ({
    isCommand: true,
    async cycle(call) {
        const { LG_COORDINATOR = '', LG_PLACE = '' } = call.env;
        const words = ['labgrid-client', '-x', LG_COORDINATOR, `--place=${LG_PLACE}`, 'power', 'cycle'];
        const advise = () => 'See its output, or give the station commands.power_cycle';
        await (0, run_command_1.runStationCommand)({ words, cwd, timeoutS: POWER_S, advise }, call);
    },
});
exports.labgrid = {
    key: 'labgrid',
    isTarget: true,
    companionKeys: ['runner'],
    source: 'labgrid',
    read(setting, _project, station) {
        setting.withKeys('coordinator', 'place', 'tags');
        const place = setting.get('place').optional?.text();
        const tags = setting.get('tags').entries();
        if (!place === (tags.length === 0))
            setting.refuse('needs either place or tags');
        return {
            coordinator: readCoordinator(setting.get('coordinator')),
            place: place || undefined,
            tags: Object.fromEntries(tags.map(([key, value]) => [key, value.text()])),
            runner: station.get('runner').optional?.text(),
            cwd: (0, node_path_1.dirname)(setting.file),
        };
    },
    parts(settings, station) {
        const probe = new owned_server_1.OwnedProbe(station, (start, call) => (0, probe_1.placeServerCommand)(station, start, call));
        return {
            pool: poolOfPlaces(settings, station),
            console: (0, console_1.placeConsole)(station),
            flasher: (0, load_1.flasherThrough)(probe, FLASH_S),
            probe: (0, hold_1.mayHave)(station, hold_1.DEBUG_PROBE) ? probe : undefined,
            power: (0, hold_1.mayHave)(station, hold_1.POWER_SWITCH) ? clientPower(settings.cwd) : undefined,
        };
    },
    amend({ runner }, station, { flasher, probe }) {
        if (!flasher || !probe)
            return {};
        const check = async (firmware, call) => {
            await (0, probe_1.planServer)(station, runner, firmware, call).catch((error) => {
                if (!flasher.isCommand)
                    throw error;
            });
            if (probe instanceof owned_server_1.OwnedProbe)
                probe.allowReset();
            await flasher.check?.(firmware, call);
        };
        return { flasher: { ...flasher, check } };
    },
};
