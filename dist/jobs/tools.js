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
exports.jobTools = void 0;
const parameter_1 = require("../tool/parameter");
const tool_1 = require("../tool/tool");
const parameters_1 = require("./parameters");
exports.jobTools = [
    (0, tool_1.tool)({
        name: 'build_status',
        title: 'Job status',
        description: 'Gives the progress or the result of any job: a build, tests or a firmware run. Without an id, lists recent jobs.',
        access: 'read',
        parameters: {
            build_id: (0, parameter_1.optional)(parameters_1.jobId),
            wait_s: parameters_1.waitForEnd,
            offset: (0, parameter_1.optional)((0, parameter_1.integer)('Jobs to skip in the list.', { min: 0 }), 0),
        },
        lane: parameters_1.jobLane,
        run: async (args, context) => (await Promise.resolve().then(() => __importStar(require('./status')))).buildStatus(args, context),
    }),
    (0, tool_1.tool)({
        name: 'build_cancel',
        title: 'Cancel a job',
        description: 'Stops a running job and every process it started.',
        access: 'change',
        parameters: { build_id: parameters_1.jobId },
        lane: parameters_1.jobLane,
        run: async (args, context) => (await Promise.resolve().then(() => __importStar(require('./status')))).buildCancel(args, context),
    }),
    (0, tool_1.tool)({
        name: 'build_log',
        title: 'Job log',
        description: "Reads a job's full output, a page at a time. Use it only when the diagnostics are not enough.",
        access: 'read',
        parameters: {
            build_id: parameters_1.jobId,
            offset: (0, parameter_1.optional)((0, parameter_1.integer)('Byte to start at, such as next_offset; negative counts from the end.'), 0),
            contains: (0, parameter_1.optional)((0, parameter_1.string)('Only lines with this text, in any case.')),
        },
        lane: parameters_1.jobLane,
        run: async (args, context) => (await Promise.resolve().then(() => __importStar(require('./log-page')))).buildLog(args, context),
    }),
];
