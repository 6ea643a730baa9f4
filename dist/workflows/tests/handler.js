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
exports.runTests = runTests;
const result_1 = require("../../jobs/result");
const start_1 = require("../../jobs/start");
const find_1 = require("../../modules/find");
const files_1 = require("../../system/files");
const user_path_1 = require("../../tool/user-path");
const validate_1 = require("../../tool/validate");
const request_1 = require("../../zephyr/twister/request");
const find_2 = require("../scenarios/find");
const twister_request_1 = require("./twister-request");
function folderOf(args, context) {
    const path = (0, user_path_1.resolveUserPath)(context, args.path);
    if ((0, files_1.isFolder)(path))
        return path;
    const module = (0, find_1.findModules)(context).find(({ name }) => name === args.path);
    const hasScenarios = module && 'path' in module && (0, find_2.scenarioFilesUnder)(context, module.path).length > 0;
    return hasScenarios ? module.path : (0, request_1.findTestFolder)(context, args);
}
async function jobFor(args, context, given) {
    const { board, station, session_id } = args;
    if (station === undefined && session_id !== undefined)
        throw (0, validate_1.invalidArgument)('session_id', 'goes with "station" only.');
    const path = folderOf(args, context);
    const files = (0, find_2.scenarioFilesUnder)(context, path);
    if (files.length > 0)
        return (await Promise.resolve().then(() => __importStar(require('./scenarios-request')))).scenariosJob({ ...args, path }, context, { files, given });
    if (board === undefined)
        throw (0, validate_1.invalidArgument)('board', `is required, since ${path} has no scenarios/ folder. Try native_sim.`);
    return (0, twister_request_1.twisterJob)({ ...args, path, board }, context);
}
async function runTests(args, context, given) {
    return (0, result_1.jobResult)(await (0, start_1.runJob)(context, await jobFor(args, context, given), args));
}
