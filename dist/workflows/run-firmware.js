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
exports.runFirmware = runFirmware;
const result_1 = require("../jobs/result");
const start_1 = require("../jobs/start");
const claim_1 = require("./run/claim");
const request_1 = require("./run/request");
async function resolve(args, context, given) {
    const { scenario } = args;
    const claim = await (0, claim_1.claimOf)(context, args.session_id);
    if (scenario === undefined)
        return (0, request_1.resolveRun)(args, context, claim);
    const { findScenarioFile } = await Promise.resolve().then(() => __importStar(require('./scenarios/find')));
    const { openScenario, resolveScenario } = await Promise.resolve().then(() => __importStar(require('./scenarios/read')));
    const file = openScenario(context, findScenarioFile(context, { ...args, scenario }));
    return resolveScenario(context, file, given, claim);
}
async function runFirmware(args, context, given) {
    const { request: input, subject, blank, timing } = await resolve(args, context, given);
    const runner = require.resolve('./run/job');
    return (0, result_1.jobResult)(await (0, start_1.runJob)(context, { kind: 'run', subject, runner, input, blank }, timing));
}
