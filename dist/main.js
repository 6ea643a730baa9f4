#!/usr/bin/env node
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
const catalog_1 = require("./catalog");
const options_1 = require("./cli/options");
const setup_1 = require("./cli/setup");
const stdio_1 = require("./mcp/stdio");
const failure_1 = require("./system/failure");
const identity_1 = require("./system/identity");
async function main(argv) {
    const { options, words } = (0, options_1.parseOptions)(argv);
    const [command = 'stdio', ...rest] = words;
    const server = (0, setup_1.setUpServer)(catalog_1.TOOLSETS, catalog_1.INSTRUCTIONS, options);
    if (options.version !== undefined) {
        console.log(identity_1.PRODUCT.version);
        return 0;
    }
    if (options.help !== undefined || command === 'help') {
        const { showHelp } = await Promise.resolve().then(() => __importStar(require('./cli/help')));
        return showHelp(catalog_1.TOOLSETS, command === 'help' ? rest[0] : words[0]);
    }
    switch (command) {
        case 'stdio':
            (0, options_1.expectNoWords)(rest);
            if (process.stdin.isTTY)
                console.error('bringup: serving MCP on stdin. For the commands, see bringup --help.');
            await (0, stdio_1.serveStdio)(server, { sequential: options.sequential !== undefined });
            return 0;
        case 'http':
        case 'sse': {
            (0, options_1.expectNoWords)(rest);
            const { httpSettings } = await Promise.resolve().then(() => __importStar(require('./cli/http-settings')));
            const { serveHttp } = await Promise.resolve().then(() => __importStar(require('./mcp/http/serve')));
            await serveHttp(server, httpSettings(server.project, options));
            return 0;
        }
        case 'apply-updates': {
            (0, options_1.expectNoWords)(rest.filter((word) => word !== '--json'));
            const { applyUpdates } = await Promise.resolve().then(() => __importStar(require('./blueprint/apply-command')));
            return applyUpdates(server.project, await Promise.resolve().then(() => __importStar(require('./workflows/gates'))), rest.includes('--json'));
        }
        case 'init':
            return (await Promise.resolve().then(() => __importStar(require('./cli/init')))).init(server.project, options, rest);
        default:
            return (await Promise.resolve().then(() => __importStar(require('./cli/tool-command')))).runToolCommand(server, command, rest);
    }
}
function reportFailure(error) {
    const isUsage = error instanceof options_1.UsageError;
    console.error(isUsage ? `bringup: ${error.message}\nSee bringup --help.` : `bringup: ${(0, failure_1.toFailure)(error).message}`);
    return isUsage ? 2 : 1;
}
main(process.argv.slice(2))
    .catch(reportFailure)
    .then((code) => {
    process.stdout.once('error', () => process.exit(code));
    process.stdout.write('', () => process.exit(code));
    process.once('SIGTERM', () => process.exit(code));
});
