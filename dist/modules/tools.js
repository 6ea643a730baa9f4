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
exports.moduleTools = void 0;
const parameters_1 = require("../jobs/parameters");
const parameter_1 = require("../tool/parameter");
const tool_1 = require("../tool/tool");
const buildParameters = {
    module_name: (0, parameter_1.string)('A name from list_modules.'),
    build_target: (0, parameter_1.optional)((0, parameter_1.string)("One of the module's targets; for a Zephyr app, a board."), 'default'),
    clean_build: (0, parameter_1.flag)('Clean first.'),
    async_execution: (0, parameter_1.flag)('Return the id at once.'),
    ...parameters_1.jobTiming,
};
const dotted = (name) => [`build_synthesis.${name}`, `build.${name}`];
const moduleTools = (handlers) => [
    (0, tool_1.tool)({
        name: 'list_modules',
        title: 'List modules',
        description: 'Lists what start_module_build can build, with the targets of each.',
        access: 'read',
        parameters: { offset: (0, parameter_1.optional)((0, parameter_1.integer)('Modules to skip.', { min: 0 }), 0) },
        run: async (args, context) => (await handlers()).listModules(args, context),
    }),
    (0, tool_1.tool)({
        name: 'start_module_build',
        title: 'Build a module',
        description: 'Builds a make, CMake, npm, cargo, Python, Docker or configured module. Returns its outputs, or errors with file and line.',
        access: 'change',
        aliases: dotted('start_module_build'),
        parameters: buildParameters,
        lane: parameters_1.jobLane,
        run: async (args, context) => (await handlers()).startModuleBuild(args, context),
    }),
    (0, tool_1.tool)({
        name: 'get_build_status',
        title: 'Module build status',
        description: 'Gives the progress or the result of a module build.',
        access: 'read',
        aliases: dotted('get_build_status'),
        parameters: { build_id: parameters_1.jobId, wait_s: parameters_1.waitForEnd },
        lane: parameters_1.jobLane,
        run: async (args, context) => (await Promise.resolve().then(() => __importStar(require('./status')))).getBuildStatus(args, context),
    }),
];
exports.moduleTools = moduleTools;
