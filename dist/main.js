#!/usr/bin/env node
"use strict";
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
    switch (command) {
        case 'stdio':
            (0, options_1.expectNoWords)(rest);
            await (0, stdio_1.serveStdio)(server, { sequential: options.sequential !== undefined });
            return 0;
        default:
            throw new options_1.UsageError(`Unknown command "${command}".`);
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
