"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.readRunOptions = readRunOptions;
exports.planSuite = planSuite;
const node_path_1 = require("node:path");
const describe_1 = require("../../jobs/built/describe");
const harness_1 = require("../../steps/harness");
const failure_1 = require("../../system/failure");
const yaml_file_1 = require("../../system/yaml-file");
const validate_1 = require("../../tool/validate");
const failures_1 = require("../../zephyr/twister/failures");
const scenarios_1 = require("../../zephyr/twister/scenarios");
const DEFAULT_TIMEOUT_S = 60;
const HARNESSES = ['ztest', 'test', 'console', 'shell'];
const NEED_TWISTER_TO_RUN = [
    ...['-b', '--build-only', '--cmake-only', '-C', '--coverage', '--enable-coverage'],
    ...['--seed', '--enable-valgrind', '--retry-failed'],
];
function readRunOptions({ words, names }) {
    const refused = words.includes('--') ? '--' : names.find((name) => NEED_TWISTER_TO_RUN.includes(name));
    if (refused)
        throw (0, validate_1.invalidArgument)('extra_args', `cannot hold ${refused} where a station runs the tests. Leave it out.`);
    const split = words.flatMap((word) => /^(--[\w-]+|-X)=?(.*)$/s.exec(word)?.slice(1).filter(Boolean) ?? word);
    const valuesOf = (...options) => split.filter((_, index) => options.includes(split[index - 1] ?? ''));
    return {
        allowsSlow: names.some((name) => ['-S', '--enable-slow', '--enable-slow-only'].includes(name)),
        fixtures: valuesOf('-X', '--fixture').map((fixture) => fixture.replace(/:.*/s, '')),
        timeFactor: Number(valuesOf('--timeout-multiplier').at(-1) ?? 1),
    };
}
function settingsOf({ id, dir }) {
    const files = scenarios_1.SCENARIO_FILES.map((name) => (0, yaml_file_1.readYamlFile)((0, node_path_1.join)(dir, name)));
    const file = files.find((each) => each.get('tests').get(id).isWritten) ?? (0, yaml_file_1.readYamlFile)((0, node_path_1.join)(dir, 'tests.yaml'));
    return (key) => file.get('tests').get(id).get(key).optional ?? file.get('common').get(key);
}
function obstacleOf(setting, options) {
    const harness = setting('harness').text('ztest');
    const fixture = setting('harness_config').get('fixture').optional?.text();
    if (setting('build_only').flag(false))
        return 'it is build_only';
    if (!HARNESSES.includes(harness))
        return `its harness is ${harness}, and a station runs only ztest, console and shell`;
    if (setting('slow').flag(false) && !options.allowsSlow)
        return 'it is slow, and needs --enable-slow';
    if (fixture && !options.fixtures.includes(fixture))
        return `it needs --fixture ${fixture}`;
    return undefined;
}
function stepsOf(setting, { dir }) {
    const [harness, config] = [setting('harness').text('ztest'), setting('harness_config')];
    if (harness === 'console')
        return (0, harness_1.consoleHarness)(config);
    if (harness !== 'shell')
        return undefined;
    const file = (0, node_path_1.resolve)(dir, config.get('shell_commands_file').text('test_shell.yml'));
    return (0, harness_1.shellHarness)(config.get('shell_commands').optional ?? (0, yaml_file_1.readYamlFile)(file));
}
function planSuite(suite, tests, options) {
    if (suite.status !== 'not run' && suite.status !== 'passed')
        return { suite };
    const scenario = (0, scenarios_1.scenarioOf)(suite, tests.scenarios);
    if (!scenario)
        return { suite, obstacle: 'its definition was not found' };
    const setting = settingsOf(scenario);
    const obstacle = obstacleOf(setting, options);
    const dir = (0, failures_1.buildFolderOf)(suite.name, tests.outDir);
    const image = dir && (0, describe_1.describeBuild)(dir);
    if (obstacle || !image)
        return { suite, obstacle: obstacle ?? 'it has no image to flash' };
    const faults = setting('ignore_faults').flag(false);
    const run = {
        id: scenario.id,
        firmware: image,
        timeoutS: Math.ceil(setting('timeout').number({ fallback: DEFAULT_TIMEOUT_S }) * options.timeFactor),
        tolerates: { faults, restarts: faults || setting('expect_reboot').flag(false) },
    };
    try {
        return { suite, run: { ...run, steps: stepsOf(setting, scenario) } };
    }
    catch (error) {
        return { suite, obstacle: (0, failure_1.errorMessage)(error).replace(/\.$/, '') };
    }
}
