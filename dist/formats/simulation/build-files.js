"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.headerFor = headerFor;
exports.kconfigFor = kconfigFor;
exports.fragmentFor = fragmentFor;
const kconfig_1 = require("../zephyr/kconfig");
function driverArguments(part) {
    switch (part.kind) {
        case 'gpio':
            return [part.pins];
        case 'adc':
            return [part.internalMv];
        case 'uart':
            return [part.baud];
        case 'flash':
            return [part.size, part.pageSize, part.writeSize];
        case 'eeprom':
            return [part.size];
        case 'display':
            return [part.width, part.height, part.format];
        case 'counter':
        case 'rtc':
            return [part.hertz, part.top];
        default:
            return [];
    }
}
const nodeMacro = (path) => `DT_N${path
    .toLowerCase()
    .replace(/[^a-z0-9/]/g, '_')
    .replaceAll('/', '_S_')}`;
const kindsOf = ({ parts }) => [
    ...new Set(parts.flatMap(({ kind }) => (kind === 'rtc' || kind === 'counter' ? ['counter', 'rtc'] : kind))),
];
function headerFor(board) {
    const lists = kindsOf(board).map((kind) => {
        const calls = board.parts.flatMap((part, index) => part.kind === kind
            ? `fn(${[nodeMacro(part.path), index + 1, ...driverArguments(part).map((value) => `${value}U`)].join(', ')})`
            : []);
        return [`#define SIM_${kind.toUpperCase()}_PARTS(fn)`, ...calls].join(' \\\n    ');
    });
    return `${[...lists, `#define SIM_DESCRIPTION ${JSON.stringify(JSON.stringify(board))}`].join('\n')}\n`;
}
function kconfigFor({ board, withoutDriver }, root) {
    const { target, parts } = board;
    const [name = ''] = target.split('/');
    const hasConsole = parts.some((part) => part.kind === 'uart' && part.isConsole);
    const namesInputs = parts.some((part) => part.kind === 'adc' && part.namesInputs);
    const turnedOn = [
        ...new Set([name, target].map((each) => `BOARD_${(0, kconfig_1.asSymbol)(each)}`)),
        ...[...kindsOf(board), ...(namesInputs ? ['adc_inputs'] : [])].map((kind) => `SIMULATED_${kind.toUpperCase()}`),
    ];
    const defaults = [
        ...turnedOn.map((symbol) => [symbol, 'def_bool y']),
        ...withoutDriver.map((compatible) => [(0, kconfig_1.compatibleFlag)(compatible), 'def_bool n']),
        ['BOARD', `default "${name}"`],
        ['BOARD_TARGET', `default "${target}"`],
        ['SYS_CLOCK_TICKS_PER_SEC', 'default 10000 if TICKLESS_KERNEL'],
        ['LOG_BACKEND_NATIVE_POSIX', 'default n if UART_CONSOLE'],
        ...(hasConsole ? [] : [['UART_CONSOLE', 'default n']]),
        ['POSIX_ARCH_CONSOLE_INIT_PRIORITY', 'default 0'],
        ...['NATIVE_SIM_SLOWDOWN_TO_REAL_TIME', 'HWINFO_NATIVE', 'ETH_NATIVE_TAP', 'CHECK_INIT_PRIORITIES'].map((symbol) => [symbol, 'default n']),
    ];
    const entries = defaults.map(([symbol, line]) => `config ${symbol}\n\t${line}\n`);
    return `${entries.join('\n')}\nsource ${JSON.stringify(root)}\n`;
}
const PORTABLE = /^(ADC|CONSOLE|COUNTER|EEPROM|ENTROPY_GENERATOR|FLASH|FLASH_MAP|GPIO|GPIO_HOGS|HWINFO|I2C|INPUT|LED|LOG|PRINTK|PWM|REBOOT|REGULATOR|SENSOR|SERIAL|SHELL|SPI|WATCHDOG|UART_(CONSOLE|INTERRUPT_DRIVEN|ASYNC_API)|SYS_CLOCK_TICKS_PER_SEC)$/;
function fragmentFor(defconfigs) {
    const kept = defconfigs.flatMap((text) => (0, kconfig_1.parseAssignments)(text)).filter(({ name }) => PORTABLE.test(name));
    return [
        'CONFIG_SYS_CLOCK_HW_CYCLES_PER_SEC=10000000',
        ...kept.map(({ name, value }) => `CONFIG_${name}=${value}`),
        '',
    ].join('\n');
}
