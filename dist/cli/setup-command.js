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
exports.setup = void 0;
const node_child_process_1 = require("node:child_process");
const node_events_1 = require("node:events");
const node_path_1 = require("node:path");
const text_1 = require("../formats/text/text");
const words_1 = require("../formats/text/words");
const paths_1 = require("../system/paths");
const programs_1 = require("../system/programs");
const parameter_1 = require("../tool/parameter");
const tool_1 = require("../tool/tool");
const style_1 = require("./style");
const paint = (0, style_1.painterFor)(process.stderr);
const terminalUntil = (signal) => ({
    say: (text) => console.error((0, text_1.printable)(text)),
    async run(program, args, options) {
        console.error(paint('dim', (0, text_1.printable)(`$ ${(0, words_1.joinWords)([(0, node_path_1.basename)(program), ...args])}`)));
        const { file, args: words, options: more } = (0, programs_1.invocationOf)(program, args, options);
        const child = (0, node_child_process_1.spawn)(file, words, { ...options, ...more, signal, stdio: ['inherit', 2, 2] });
        const [code] = await (0, node_events_1.once)(child, 'exit').finally(() => signal.throwIfAborted());
        return code === 0;
    },
});
exports.setup = (0, tool_1.tool)({
    name: 'setup',
    title: 'Make a workspace',
    description: 'Makes a Zephyr workspace with only the modules and compilers that the boards need. Run it again after a failure, or to add a board. With --west it uses that west, and installs no Python packages.',
    access: 'change',
    parameters: {
        dir: (0, parameter_1.string)('The folder of the workspace.'),
        board: (0, parameter_1.list)('A board target, such as nrf52840dk/nrf52840.'),
        zephyr: (0, parameter_1.optional)((0, parameter_1.string)('A version, tag or branch. Default: 4.3.0.')),
        manifest_url: (0, parameter_1.optional)((0, parameter_1.string)('A mirror of Zephyr, or a manifest of your own.')),
        no_sdk: (0, parameter_1.flag)("Leave out the Zephyr SDK's compilers."),
        dry_run: (0, parameter_1.flag)('Only show the plan.'),
    },
    async run(args, context) {
        const { WorkspaceSetup } = await Promise.resolve().then(() => __importStar(require('../zephyr/starting/make-workspace')));
        const dir = (0, paths_1.absolutePath)(args.dir);
        const project = {
            dir,
            workspace: dir,
            stateDir: (0, paths_1.absolutePath)(dir, '.bringup'),
            west: context.project.west,
        };
        const request = {
            boards: args.board,
            revision: args.zephyr,
            manifestUrl: args.manifest_url,
            withSdk: !args.no_sdk,
        };
        const steps = new WorkspaceSetup(request, { ...context, project }, terminalUntil(context.signal)).plan();
        console.error((0, text_1.printable)([`The plan for ${dir}:`, ...steps.map(({ title }, at) => `  ${at + 1}. ${title}`)].join('\n')));
        if (args.dry_run)
            return {};
        for (const [at, { title, run }] of steps.entries()) {
            console.error(`\n${paint('bold', (0, text_1.printable)(`[${at + 1}/${steps.length}] ${title}`))}`);
            await run();
        }
        const next = (0, words_1.joinWords)(['bringup', 'create_app', 'apps/hello', '--board', args.board[0] ?? '']);
        return { message: `\nThe workspace is ready. In ${dir}, run bringup doctor, and then: ${next}` };
    },
});
