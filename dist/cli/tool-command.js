"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.runToolCommand = runToolCommand;
const text_1 = require("../formats/text/text");
const parameters_1 = require("../jobs/parameters");
const supervisor_process_1 = require("../jobs/supervisor-process");
const server_1 = require("../mcp/server");
const failure_1 = require("../system/failure");
const context_1 = require("../tool/context");
const invoke_1 = require("../tool/invoke");
const commands_1 = require("./commands");
const progress_bar_1 = require("./progress-bar");
const render_1 = require("./render");
const style_1 = require("./style");
const tool_arguments_1 = require("./tool-arguments");
function cancelOnInterrupt() {
    const controller = new AbortController();
    for (const signal of server_1.STOP_SIGNALS) {
        process.on(signal, () => controller.signal.aborted ? process.exit(1) : controller.abort(new failure_1.Failure('CANCELLED', 'Cancelled.')));
    }
    return controller.signal;
}
function print({ result }) {
    const lines = (0, render_1.renderResult)(result, (0, style_1.painterFor)(process.stdout));
    if (lines.length > 0)
        console.log(lines.join('\n'));
    if (!result.success)
        console.error(`${(0, style_1.painterFor)(process.stderr)('red', `${result.code}:`)} ${(0, text_1.printable)(result.error)}`);
}
async function runToolCommand(server, command, words) {
    const tool = (0, commands_1.findTool)(server.tools, command);
    const { given, flags } = (0, tool_arguments_1.parseToolArguments)(tool, words);
    if (tool.parameters.timeout_s === parameters_1.jobTiming.timeout_s)
        (0, supervisor_process_1.startSpareSupervisor)();
    const json = flags.has('json');
    const bar = new progress_bar_1.ProgressBar(process.stderr);
    const context = {
        project: server.project,
        caller: (0, context_1.localCaller)(),
        connection: new context_1.Connection('terminal'),
        maxWaitS: server.maxWaitS,
        tools: server.tools,
        signal: cancelOnInterrupt(),
        progress: (progress) => bar.show(progress),
        leaveLane: () => { },
    };
    const outcome = await (0, invoke_1.invoke)(tool, given, context);
    bar.clear();
    if (json)
        console.log((0, style_1.printableJson)(outcome.json));
    else
        print(outcome);
    if (outcome.result.success)
        return flags.has('strict') && !outcome.result.healthy ? 1 : 0;
    if (outcome.result.code !== 'INVALID_ARGUMENTS')
        return 1;
    if (!json)
        console.error(`See bringup ${tool.name} --help.`);
    return 2;
}
