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
exports.stationDiagnose = void 0;
exports.control = control;
exports.readMemory = readMemory;
exports.writeMemory = writeMemory;
exports.chooseFirmware = chooseFirmware;
exports.flashFile = flashFile;
exports.stationFlash = stationFlash;
exports.diagnoseTarget = diagnoseTarget;
exports.recordRefusal = recordRefusal;
const packets_1 = require("../formats/gdb/packets");
const text_1 = require("../formats/text/text");
const failure_1 = require("../system/failure");
const limits_1 = require("../system/limits");
const validate_1 = require("../tool/validate");
const door_1 = require("./access/door");
const station_call_1 = require("./access/station-call");
const image_1 = require("./images/image");
const NEEDS = {
    connect: undefined,
    recover: undefined,
    halt: 'cpu',
    go: undefined,
    reset: 'reset',
    registers: 'cpu',
};
function control(operation, args, context) {
    return (0, door_1.operate)((0, station_call_1.stationCallOf)(args, context), operation, NEEDS[operation], ({ ask }) => ask(operation, {}));
}
function checkAccessSize(argument, bytes) {
    if (bytes <= limits_1.LIMITS.memoryAccessBytes)
        return;
    throw new failure_1.Failure('LIMIT_EXCEEDED', `Argument "${argument}" is over the limit of ${(0, limits_1.describeBytes)(limits_1.LIMITS.memoryAccessBytes)} (${limits_1.LIMITS.memoryAccessBytes} bytes) a call. Split it.`);
}
function readMemory(args, context) {
    const { address, length } = args;
    return (0, door_1.operate)((0, station_call_1.stationCallOf)(args, context), 'memory_read', 'memory', ({ ask, details }) => {
        Object.assign(details, { address: (0, text_1.clip)(address, 100), length });
        checkAccessSize('length', length ?? 0);
        return ask('read', { address, length });
    });
}
function writeMemory(args, context) {
    const { address } = args;
    return (0, door_1.operate)((0, station_call_1.stationCallOf)(args, context), 'memory_write', 'memory_write', ({ ask, details }) => {
        const data = args.data.replace(/\s/g, '');
        Object.assign(details, { address: (0, text_1.clip)(address, 100), data: (0, text_1.clip)(data, 64) });
        checkAccessSize('data', data.length / 2);
        if (data === '' || !(0, packets_1.isHex)(data))
            throw (0, validate_1.invalidArgument)('data', 'must be pairs of hex digits in memory order, with no 0x: 2a000000.');
        return ask('write', { address, data });
    });
}
async function chooseFirmware(args, context) {
    const { firmware_path, build_id } = args;
    if (firmware_path && build_id)
        throw (0, validate_1.invalidArgument)('build_id', 'cannot go with firmware_path. Pass one.');
    if (args.address && !/^(0x[0-9a-f]{1,12}|\d{1,15})$/i.test(args.address))
        throw (0, validate_1.invalidArgument)('address', 'must be a number, such as 0x8000000.');
    const address = args.address ? Number(args.address) : undefined;
    if (firmware_path)
        return { ...(0, image_1.firmwareAt)(context, firmware_path), address };
    if (!build_id)
        throw (0, validate_1.invalidArgument)('firmware_path', 'or build_id is required.');
    const { bytes: _, ...image } = await (await Promise.resolve().then(() => __importStar(require('../jobs/image')))).imageOfJob(context, build_id);
    return { ...image, address };
}
function flashFile({ ask, details }, request) {
    Object.assign(details, { firmware_path: (0, text_1.clip)(request.file.path, 300), sha256: request.file.sha256 });
    return ask('flash', request);
}
function stationFlash(args, context) {
    return (0, door_1.operate)((0, station_call_1.stationCallOf)(args, context), 'flash', 'flash', async (access) => {
        access.details.build_id = args.build_id && (0, text_1.clip)(args.build_id, 60);
        return flashFile(access, { file: await chooseFirmware(args, context), verify: args.verify });
    });
}
function diagnoseTarget(call, request = {}) {
    return (0, door_1.operate)(call, 'diagnose', undefined, async ({ ask, details }) => {
        const diagnosis = await ask('diagnose', request);
        Object.assign(details, { state: diagnosis.state, reason: diagnosis.fault?.reason });
        return diagnosis;
    });
}
const stationDiagnose = (args, context) => diagnoseTarget((0, station_call_1.stationCallOf)(args, context));
exports.stationDiagnose = stationDiagnose;
function recordRefusal(tool, args, context, refusal) {
    const call = (0, station_call_1.stationCallOf)(args, context);
    (0, door_1.prepare)(call.project);
    (0, door_1.recordFailure)(call, tool.replace('station_', ''), refusal, Date.now());
}
