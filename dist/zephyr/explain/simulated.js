"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.usesOfChipOptions = usesOfChipOptions;
exports.explainForSimulation = explainForSimulation;
const node_path_1 = require("node:path");
const devicetree_1 = require("../../formats/zephyr/devicetree");
const generated_1 = require("../../jobs/built/generated");
const files_1 = require("../../system/files");
const OF_THE_CHIP = /^((hal|hardware|helpers|pico|soc)\/|cmsis|nrfx?[_.\d]|NRFX?_|stm32|HAL_|LL_|esp_|fsl_|em_|NVIC_|SCB$|DWT$|SysTick$|__(WF[EI]|[DI]SB|DMB|NOP|(en|dis)able_irq)$)/;
const MISSING = ['missing_header', 'undeclared', 'unknown_type', 'undefined_symbol'];
const WAY_OUT = 'Run it on the board, or leave that code out with #ifndef CONFIG_SIMULATED_BOARD.';
const CHIP_OPTION = /\bCONFIG_(SOC_\w+|CPU_CORTEX\w*|ARM|RISCV|XTENSA)\b/;
const MAX_USES = 2;
function usesOfChipOptions(appFiles) {
    const usesIn = (file) => (0, files_1.readOrEmpty)(file)
        .split('\n')
        .flatMap((text, index) => {
        const [option] = CHIP_OPTION.exec(text) ?? [];
        if (!option)
            return [];
        const message = `${option} is never set in a simulation, so the real board may run other code here`;
        return { severity: 'warning', kind: 'not_simulated', message, file, line: index + 1 };
    });
    return appFiles
        .filter((file) => /\.(c|cpp|cc|h|hpp)$/.test(file))
        .flatMap(usesIn)
        .slice(0, MAX_USES);
}
function explainForSimulation(finding, usual, image) {
    const generated = image.cache.get('SIMULATED_BOARD_DIR');
    const { kind, subject = '' } = finding;
    const problem = ('problem' in finding && finding.problem) || '';
    if (!generated)
        return usual;
    const hint = usual.hint ?? finding.hint ?? '';
    if (problem === 'not_applied')
        return {
            ...usual,
            hint: `The chip's own options have no effect in a simulation. If this is another: ${hint}`,
        };
    if (problem === 'failed_check')
        return {
            ...usual,
            hint: `${hint} The options of the chip and its vendor's drivers are not set in a simulation. If this asks for one, it is no mistake in the app.`.trim(),
        };
    if (kind !== 'link_undefined' && !MISSING.includes(problem))
        return usual;
    const ordinal = /^__device_dts_ord_(\d+)$/.exec(subject)?.[1];
    const path = ordinal && (0, devicetree_1.pathOfOrdinal)((0, generated_1.devicetreeHeader)(image.dir), ordinal);
    const isAbsent = path && (0, files_1.readOrEmpty)((0, node_path_1.join)(generated, 'absent.txt')).split('\n').includes(path);
    if (isAbsent || OF_THE_CHIP.test(subject))
        return {
            places: usual.places ?? finding.places,
            kind: 'not_simulated',
            message: `The app needs ${path ?? subject}, which is not simulated`,
            hint: `This is no mistake in the app. ${WAY_OUT}`,
        };
    return {
        ...usual,
        hint: `${hint} If the app builds for the real board, it needs what is not simulated.`.trim(),
    };
}
