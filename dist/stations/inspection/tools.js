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
exports.inspectionTools = void 0;
const parameter_1 = require("../../tool/parameter");
const tool_1 = require("../../tool/tool");
const tools_1 = require("../access/tools");
exports.inspectionTools = [
    (0, tools_1.stationTool)({
        name: 'station_threads',
        title: 'List threads',
        description: 'Lists Zephyr or host threads: state, frames, stack use, what each waits on, and any deadlock.',
        access: 'probe',
        parameters: {},
        run: async (args, context) => (await Promise.resolve().then(() => __importStar(require('./handlers')))).listThreads(args, context),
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
        run: async (args, context) => (await Promise.resolve().then(() => __importStar(require('./handlers')))).showPeripheral(args, context),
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
        run: async (args, context) => (await Promise.resolve().then(() => __importStar(require('./decode-crash')))).decodeCrash(args, context),
    }),
];
