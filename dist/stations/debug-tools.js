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
exports.inspectionTools = exports.debuggerTools = exports.stopOptions = void 0;
const parameter_1 = require("../tool/parameter");
const tool_1 = require("../tool/tool");
const tools_1 = require("./access/tools");
exports.stopOptions = {
    break_at: (0, parameter_1.optional)((0, parameter_1.string)('Stop at FILE:LINE or a function.')),
    watch: (0, parameter_1.optional)((0, parameter_1.string)('Or when this variable changes.')),
    condition: (0, parameter_1.optional)((0, parameter_1.string)('Only if this holds.')),
    hits: (0, parameter_1.optional)((0, parameter_1.integer)('Stops to record. Default 1.', { min: 1, max: 1000 })),
    expressions: (0, parameter_1.optional)((0, parameter_1.list)('To evaluate at each stop.')),
};
exports.debuggerTools = [
    (0, tools_1.stationTool)({
        name: 'station_eval',
        title: 'Evaluate',
        description: 'Gives C or C++ expressions as typed values. It cannot assign or call. A running target keeps running.',
        access: 'probe',
        parameters: {
            expressions: (0, parameter_1.list)('Such as motor, *dev or buf[4]@8.'),
            thread: (0, parameter_1.optional)((0, parameter_1.string)('For its locals.')),
            frame: (0, parameter_1.optional)((0, parameter_1.integer)('Index in its frames.', { min: 0 })),
        },
        run: async (args, context) => (await Promise.resolve().then(() => __importStar(require('./debug-handlers')))).stationEval(args, context),
    }),
    (0, tools_1.stationTool)({
        name: 'station_run_to',
        title: 'Run to',
        description: 'Runs to a line, a function, a write or the end of a step, and gives frames and locals. It stays halted there, with no breakpoint left.',
        access: 'change',
        parameters: {
            ...exports.stopOptions,
            step: (0, parameter_1.optional)((0, parameter_1.choice)('Or step a line.', ['over', 'into', 'out'])),
            restart: (0, parameter_1.flag)('Reset first.'),
            timeout_s: (0, parameter_1.optional)((0, parameter_1.number)('How long to wait.', { min: 0.001, max: 3600 }), 10),
        },
        run: async (args, context) => (await Promise.resolve().then(() => __importStar(require('./debug-handlers')))).stationRunTo(args, context),
    }),
];
exports.inspectionTools = [
    (0, tools_1.stationTool)({
        name: 'station_threads',
        title: 'List threads',
        description: 'Lists Zephyr or host threads: state, frames, stack use, what each waits on, and any deadlock.',
        access: 'probe',
        parameters: {},
        run: async (args, context) => (await Promise.resolve().then(() => __importStar(require('./debug-handlers')))).listThreads(args, context),
    }),
    (0, tools_1.stationTool)({
        name: 'station_peripheral',
        title: 'Read peripheral',
        description: 'Reads registers and fields by SVD name. One with side effects is read only if named.',
        access: 'probe',
        parameters: {
            name: (0, parameter_1.optional)((0, parameter_1.string)('UARTE0 or UARTE0.ENABLE. Omit to list.')),
            offset: (0, parameter_1.optional)((0, parameter_1.integer)('From next_offset.', { min: 0 }), 0),
        },
        run: async (args, context) => (await Promise.resolve().then(() => __importStar(require('./debug-handlers')))).showPeripheral(args, context),
    }),
    (0, tool_1.tool)({
        name: 'decode_crash',
        title: 'Decode crash',
        description: 'Gives the cause and source lines of a crash in a console log or Zephyr core dump. Needs no station.',
        access: 'read',
        parameters: {
            text: (0, parameter_1.optional)((0, parameter_1.freeText)('The log.')),
            log_path: (0, parameter_1.optional)((0, parameter_1.string)('Or its file.')),
            firmware_path: (0, parameter_1.optional)((0, parameter_1.string)('The ELF that crashed.')),
            build_id: (0, parameter_1.optional)((0, parameter_1.string)('Or its build, or "last".')),
        },
        run: async (args, context) => (await Promise.resolve().then(() => __importStar(require('./debug-handlers')))).decodeCrash(args, context),
    }),
];
