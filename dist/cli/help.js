"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.describeParameter = describeParameter;
exports.showHelp = showHelp;
const schema_1 = require("../tool/schema");
const commands_1 = require("./commands");
const options_1 = require("./options");
const setup_command_1 = require("./setup-command");
const style_1 = require("./style");
const tool_arguments_1 = require("./tool-arguments");
const VALUE_NAMES = {
    boolean: '',
    number: 'N',
    integer: 'N',
    list: 'TEXT…',
    words: 'ARGS',
};
const section = (title, rows) => rows.length > 0 ? ['', `${title}:`, ...(0, style_1.indent)((0, style_1.columns)(rows))] : [];
function optionRows(options) {
    return Object.entries(options).map(([name, [value, meaning]]) => [`--${name} ${value}`, meaning]);
}
function programHelp(toolsets) {
    const listed = new Set();
    const toolRows = (tools) => tools
        .filter((tool) => !listed.has(tool) && listed.add(tool))
        .map(({ name, title }) => [name.padEnd(21), title]);
    return [
        'bringup builds firmware, runs it on test stations, and tells you why it failed.',
        '',
        'Usage: bringup [COMMAND] [OPTIONS]',
        '       bringup TOOL [--ARG VALUE]… [--json]     See bringup TOOL --help.',
        '',
        '  bringup doctor',
        '  bringup build hello --board native_sim',
        '  bringup run_firmware hello --board qemu_cortex_m3 --expect "tick 3"',
        ...section('Commands', Object.entries(commands_1.COMMANDS)),
        ...Object.entries(toolsets).flatMap(([name, tools]) => section(`Tools, ${name}`, toolRows(tools))),
        ...section('Options', optionRows(options_1.COMMON_OPTIONS)),
        ...section('Options of http and sse', optionRows(options_1.HTTP_OPTIONS)),
        '',
        'Exit code: 0 on success, 1 on failure, 2 on bad usage.',
    ].join('\n');
}
function describeParameter(parameter) {
    const fallback = (0, schema_1.statedFallback)(parameter);
    const choices = parameter.choices ? ` One of: ${parameter.choices.join(', ')}.` : '';
    return `${parameter.description}${choices}${fallback === undefined ? '' : ` Default: ${fallback}.`}`;
}
function toolHelp(tool) {
    const parameters = Object.entries(tool.parameters);
    const [first] = (0, tool_arguments_1.positionalNames)(tool);
    const spell = (name, { type, fallback }) => `${(0, tool_arguments_1.flagName)(fallback === true ? `no_${name}` : name)} ${VALUE_NAMES[type] ?? 'TEXT'}`.trim();
    const usage = parameters.flatMap(([name, { required }]) => {
        if (name === first)
            return required ? name.toUpperCase() : `[${name.toUpperCase()}]`;
        return required ? `${(0, tool_arguments_1.flagName)(name)} ${name.toUpperCase()}` : [];
    });
    const rows = parameters.map(([name, parameter]) => [spell(name, parameter), describeParameter(parameter)]);
    return [
        `Usage: bringup ${[tool.name, ...usage].join(' ')} [OPTIONS]`,
        '',
        tool.description,
        ...section('Options', [
            ...rows,
            ...Object.entries((0, tool_arguments_1.commandFlags)(tool)).map(([name, meaning]) => [(0, tool_arguments_1.flagName)(name), meaning]),
        ]),
        ...(parameters.some(([, { type }]) => type === 'list')
            ? ['', 'Repeat a flag that takes TEXT… for each item.']
            : []),
    ].join('\n');
}
function showHelp(toolsets, topic) {
    const isGeneral = topic === undefined || (Object.hasOwn(commands_1.COMMANDS, topic) && topic !== setup_command_1.setup.name);
    console.log(isGeneral ? programHelp(toolsets) : toolHelp((0, commands_1.findTool)([...Object.values(toolsets).flat(), setup_command_1.setup], topic)));
    return 0;
}
