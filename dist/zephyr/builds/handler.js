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
exports.build = build;
exports.buildMatrix = buildMatrix;
const result_1 = require("../../jobs/result");
const start_1 = require("../../jobs/start");
const validate_1 = require("../../tool/validate");
const app_files_1 = require("../folders/app-files");
const folder_1 = require("../folders/folder");
const west_1 = require("../west");
const blank_result_1 = require("./blank-result");
const memory_budget_1 = require("./memory-budget");
const request_1 = require("./request");
function resolveWithBudget(context, args) {
    const request = { ...(0, request_1.resolveBuild)(context, args), budget: (0, memory_budget_1.parseBudget)(args.budget) };
    if (request.args.partial && request.budget.length > 0)
        throw (0, validate_1.invalidArgument)('budget', 'needs an image, and with these extra_args none may be built.');
    return request;
}
async function filesRead(builds) {
    const { compiledFiles } = await Promise.resolve().then(() => __importStar(require('./read-files')));
    return [...(0, app_files_1.filesUnder)(builds[0].app.path), ...builds.flatMap(({ dir }) => compiledFiles(dir))];
}
async function build(args, context) {
    const input = resolveWithBudget(context, args);
    const request = {
        kind: 'build',
        subject: { app: input.app.name, board: input.board },
        runner: require.resolve('./job'),
        input,
        shareable: true,
        alsoReads: () => filesRead([input]),
        blank: { ...(0, blank_result_1.blankResult)(input) },
    };
    return (0, result_1.jobResult)(await (0, start_1.runJob)(context, request, args));
}
async function buildMatrix(args, context) {
    const boards = [...new Set(args.boards.flatMap((item) => item.match(/[^\s,]+/g) ?? []))];
    for (const board of boards)
        (0, folder_1.checkBoard)(board, 'boards');
    const unbudgeted = args.budget.length === 0 || boards.every(west_1.runsOnHost) ? [] : boards.filter(west_1.runsOnHost);
    const [first, ...others] = boards.map((board) => resolveWithBudget(context, { ...args, board, budget: unbudgeted.includes(board) ? [] : args.budget }));
    if (!first)
        throw (0, validate_1.invalidArgument)('boards', 'needs at least one board. list_boards has the names.');
    const input = { builds: [first, ...others], unbudgeted };
    const request = {
        kind: 'build',
        subject: { app: first.app.name },
        runner: require.resolve('./matrix-job'),
        input,
        shareable: true,
        alsoReads: () => filesRead(input.builds),
        blank: { builds: [] },
    };
    return (0, result_1.jobResult)(await (0, start_1.runJob)(context, request, args));
}
