"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.doctor = doctor;
const nearest_1 = require("../formats/text/nearest");
const control_1 = require("../jobs/control");
const config_1 = require("../modules/config");
const api_1 = require("../stations/api");
const check_1 = require("../system/check");
const config_2 = require("../system/config");
const listen_address_1 = require("../system/listen-address");
const project_1 = require("../system/project");
const zephyr_sdk_1 = require("../system/zephyr-sdk");
const checks_1 = require("../zephyr/setup/checks");
const gates_config_1 = require("./gates-config");
const OLDEST_NODE = 20;
const QEMU = 'qemu-system-arm';
function checkNode() {
    const { node } = process.versions;
    if (Number.parseInt(node, 10) >= OLDEST_NODE)
        return (0, check_1.passed)('node', `${node}, ${process.execPath}`);
    return (0, check_1.failed)('node', `Node ${node} is too old.`, `Install Node ${OLDEST_NODE} or later.`);
}
function checkConfig(project) {
    const sections = config_2.CONFIG_SECTIONS;
    for (const [key, setting] of (0, config_2.readConfig)(project).entries()) {
        if (!sections.includes(key) && !(0, config_2.isAnchorHome)(key))
            setting.refuse(`is no known section. ${(0, nearest_1.suggest)(key, sections)}`);
    }
    const [problem] = (0, api_1.checkStationConfig)(project).problems;
    if (problem)
        throw problem;
    (0, config_1.checkModulesConfig)(project);
    (0, gates_config_1.readGates)(project);
    (0, control_1.parallelJobs)(project);
    (0, listen_address_1.readAddress)(project);
    return (0, check_1.passed)('config', (0, project_1.findConfigFile)(project) ?? 'No config file; none is needed.');
}
async function doctor({ workspace_path, station, session_id }, context) {
    const parts = station ? await (0, api_1.examineStation)({ station, session_id }, context) : undefined;
    const qemuFix = 'Install QEMU (Debian: qemu-system-arm). Only the qemu station needs it.';
    const [zephyr, qemu, config] = await Promise.all([
        (0, checks_1.checkZephyrSetup)(context, workspace_path),
        (0, check_1.checkProgram)({ name: 'qemu', program: (0, zephyr_sdk_1.findInSdk)(QEMU, process.env) ?? QEMU, fix: qemuFix }),
        (0, check_1.attempt)('config', 'Correct that line of the config.', () => checkConfig(context.project)),
    ]);
    const checks = [checkNode(), ...zephyr, qemu, config, ...(parts ?? (0, api_1.checkHardware)(context.project))];
    return { healthy: checks.every(({ ok }) => ok), checks };
}
