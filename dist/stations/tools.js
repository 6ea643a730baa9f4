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
exports.stationTools = void 0;
const parameter_1 = require("../tool/parameter");
const tool_1 = require("../tool/tool");
const tools_1 = require("./access/tools");
const ADDRESS = (0, parameter_1.address)('Number, 0x… or symbol[+offset] of the flashed image.');
const DAY_S = 86_400;
const handlers = () => Promise.resolve().then(() => __importStar(require('./handlers')));
const leasing = () => Promise.resolve().then(() => __importStar(require('./access/leasing')));
exports.stationTools = [
    (0, tool_1.tool)({
        name: 'list_stations',
        title: 'List stations',
        description: 'Lists the test stations (boards and emulators), what each can do and who holds it.',
        access: 'read',
        parameters: { offset: (0, parameter_1.optional)((0, parameter_1.integer)('Stations to skip.', { min: 0 }), 0) },
        run: async (args, context) => (await Promise.resolve().then(() => __importStar(require('./access/listing')))).listStations(args, context),
    }),
    (0, tools_1.stationTool)({
        name: 'station_acquire',
        title: 'Lease station',
        description: 'Leases a station so that nobody else can use it; your calls renew the lease. A free station also works without one.',
        access: 'change',
        parameters: {
            session_id: (0, parameter_1.string)('Any name for your lease.'),
            timeout: (0, parameter_1.optional)((0, parameter_1.number)('Idle seconds until it lapses. Default 300.', { min: 0.05 })),
            wait_s: (0, parameter_1.optional)((0, parameter_1.number)('Queue this long if it is taken.', { min: 0, max: DAY_S })),
        },
        run: async (args, context) => (await leasing()).acquire(args, context),
    }),
    (0, tools_1.stationTool)({
        name: 'station_release',
        title: 'Release station',
        description: 'Ends your lease. Call it when you are done.',
        access: 'destroy',
        parameters: { force: (0, parameter_1.flag)("End someone else's lease; audited.") },
        run: async (args, context) => (await leasing()).release(args, context),
    }),
    (0, tools_1.stationTool)({
        name: 'station_connect',
        title: 'Connect',
        description: 'Checks that the target answers, and names its core.',
        access: 'probe',
        parameters: {},
        run: async (args, context) => (await handlers()).control('connect', args, context),
    }),
    (0, tools_1.stationTool)({
        name: 'station_recover',
        title: 'Recover',
        description: 'Power-cycles a locked or stuck target, and connects again.',
        access: 'destroy',
        parameters: {},
        run: async (args, context) => (await handlers()).control('recover', args, context),
    }),
    (0, tools_1.stationTool)({
        name: 'station_halt',
        title: 'Halt',
        description: 'Halts the core until station_go.',
        access: 'change',
        parameters: {},
        run: async (args, context) => (await handlers()).control('halt', args, context),
    }),
    (0, tools_1.stationTool)({
        name: 'station_go',
        title: 'Resume',
        description: 'Resumes a halted core.',
        access: 'change',
        parameters: {},
        run: async (args, context) => (await handlers()).control('go', args, context),
    }),
    (0, tools_1.stationTool)({
        name: 'station_reset',
        title: 'Reset',
        description: 'Restarts the firmware.',
        access: 'change',
        parameters: {},
        run: async (args, context) => (await handlers()).control('reset', args, context),
    }),
    (0, tools_1.stationTool)({
        name: 'station_registers',
        title: 'Read registers',
        description: 'Reads the core registers. A running target keeps running.',
        access: 'probe',
        parameters: {},
        run: async (args, context) => (await handlers()).control('registers', args, context),
    }),
    (0, tools_1.stationTool)({
        name: 'station_memory_read',
        title: 'Read memory',
        description: 'Reads memory or a variable, as hex. A running target keeps running.',
        access: 'probe',
        parameters: {
            address: ADDRESS,
            length: (0, parameter_1.optional)((0, parameter_1.integer)("Bytes, to 4096. Default: the symbol's size, or 64.", { min: 1 })),
        },
        run: async (args, context) => (await handlers()).readMemory(args, context),
    }),
    (0, tools_1.stationTool)({
        name: 'station_memory_write',
        title: 'Write memory',
        description: 'Writes to memory or a variable.',
        access: 'destroy',
        parameters: { address: ADDRESS, data: (0, parameter_1.freeText)('Hex bytes in memory order, to 4096.') },
        run: async (args, context) => (await handlers()).writeMemory(args, context),
    }),
    (0, tools_1.stationTool)({
        name: 'station_flash',
        title: 'Flash',
        description: 'Flashes an image and starts it. station_console then shows its output from boot.',
        access: 'destroy',
        parameters: {
            firmware_path: (0, parameter_1.optional)((0, parameter_1.string)('ELF, .hex, .bin or host program.')),
            build_id: (0, parameter_1.optional)((0, parameter_1.string)('Or a finished build, or "last".')),
            verify: (0, parameter_1.optional)((0, parameter_1.boolean)('Read it back.'), true),
            address: (0, parameter_1.optional)((0, parameter_1.address)('Where a .bin goes.')),
        },
        run: async (args, context) => (await handlers()).stationFlash(args, context),
    }),
    (0, tools_1.stationTool)({
        name: 'station_console',
        title: 'Console',
        description: 'Reads the console, optionally sending a line first and waiting for a text.',
        access: 'change',
        parameters: {
            send: (0, parameter_1.optional)((0, parameter_1.freeText)('A line to type.')),
            raw: (0, parameter_1.flag)('Add no newline to send.'),
            expect: (0, parameter_1.optional)((0, parameter_1.freeText)('Wait for this text.')),
            regex: (0, parameter_1.flag)('expect is a regular expression.'),
            timeout_s: (0, parameter_1.optional)((0, parameter_1.number)('How long to wait. Default with expect: 10.', { min: 0, max: 3600 })),
            cursor: (0, parameter_1.optional)((0, parameter_1.integer)('From an earlier result. Default: the send, else the last boot.', { min: 0 })),
        },
        run: async (args, context) => (await Promise.resolve().then(() => __importStar(require('./console-handler')))).exchange(args, context),
    }),
    (0, tools_1.stationTool)({
        name: 'station_diagnose',
        title: 'Diagnose',
        description: 'Says why the firmware crashed, with source lines, or where it is now. Use it when the console is silent.',
        access: 'probe',
        parameters: {},
        run: async (args, context) => (await handlers()).stationDiagnose(args, context),
    }),
    (0, tools_1.stationTool)({
        name: 'station_audit_history',
        title: 'Audit history',
        description: 'Lists who did what on a station, newest first.',
        access: 'read',
        parameters: {
            limit: (0, parameter_1.optional)((0, parameter_1.integer)('Entries.', { min: 1, max: 10_000 }), 20),
            offset: (0, parameter_1.optional)((0, parameter_1.integer)('From next_offset.', { min: 0 })),
        },
        run: async (args, context) => (await Promise.resolve().then(() => __importStar(require('./access/audit-history')))).history(args, context),
    }),
];
