"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.mappedStations = mappedStations;
const config_1 = require("../../../system/config");
const files_1 = require("../../../system/files");
const yaml_file_1 = require("../../../system/yaml-file");
const run_command_1 = require("../run-command");
const known = (setting) => setting.optional && setting.text() !== 'unknown' ? setting.text() : undefined;
function readEntry(entry, project) {
    const platform = entry.get('platform');
    const serial = known(entry.get('probe_id')) ?? entry.get('id').text();
    return {
        name: `usb-${serial}`.slice(0, 48),
        description: entry.get('product').text(''),
        source: 'usb',
        settings: {
            serial,
            board: known(platform.kind === 'list' ? (platform.items()[0] ?? platform) : platform)?.split(' ')[0],
            runner: known(entry.get('runner')),
            runnerArgs: entry.get('runner_params').texts(),
            port: known(entry.get('serial')),
            baud: (entry.get('serial_baud').optional ?? entry.get('baud').optional)?.number({
                min: 1,
                integer: true,
            }),
            flashesFirst: entry.get('flash_before').flag(false),
            west: (0, run_command_1.westSettings)(project),
        },
    };
}
function mappedStations(project) {
    const setting = (0, config_1.configSection)(project, 'hardware_map').optional;
    if (!setting)
        return [];
    if (!(0, files_1.isFile)(setting.path()))
        setting.refuse(`names ${setting.path()}, which is no file. Correct it`);
    return (0, yaml_file_1.readYamlFile)(setting.path(), 'CONFIG_INVALID')
        .items()
        .filter((entry) => entry.get('connected').flag(true))
        .map((entry) => readEntry(entry, project));
}
