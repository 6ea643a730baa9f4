// The files that make a native_sim build a simulated copy of a board, together with the module in simulation/.
import { asSymbol, compatibleFlag, parseAssignments } from '../zephyr/kconfig';
import type { BoardPart, SimulatedBoard } from './board';
import type { Derived } from './derive';

/** What the kind's C file takes after the node and the part's number. */
function driverArguments(part: BoardPart): number[] {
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

const nodeMacro = (path: string): string =>
  `DT_N${path
    .toLowerCase()
    .replace(/[^a-z0-9/]/g, '_')
    .replaceAll('/', '_S_')}`;

/** counter.c serves both of its kinds, so it needs both lists. */
const kindsOf = ({ parts }: SimulatedBoard): string[] => [
  ...new Set(parts.flatMap(({ kind }) => (kind === 'rtc' || kind === 'counter' ? ['counter', 'rtc'] : kind))),
];

export function headerFor(board: SimulatedBoard): string {
  const lists = kindsOf(board).map((kind) => {
    const calls = board.parts.flatMap((part, index) =>
      part.kind === kind
        ? `fn(${[nodeMacro(part.path), index + 1, ...driverArguments(part).map((value) => `${value}U`)].join(', ')})`
        : [],
    );
    return [`#define SIM_${kind.toUpperCase()}_PARTS(fn)`, ...calls].join(' \\\n    ');
  });
  return `${[...lists, `#define SIM_DESCRIPTION ${JSON.stringify(JSON.stringify(board))}`].join('\n')}\n`;
}

/** Kconfig takes a symbol's first default. So these come before `root`, and the app's settings still win. */
export function kconfigFor({ board, withoutDriver }: Derived, root: string): string {
  const { target, parts } = board;
  const [name = ''] = target.split('/');
  const hasConsole = parts.some((part) => part.kind === 'uart' && part.isConsole);
  const namesInputs = parts.some((part) => part.kind === 'adc' && part.namesInputs);
  const turnedOn = [
    ...new Set([name, target].map((each) => `BOARD_${asSymbol(each)}`)),
    ...[...kindsOf(board), ...(namesInputs ? ['adc_inputs'] : [])].map(
      (kind) => `SIMULATED_${kind.toUpperCase()}`,
    ),
  ];
  const defaults = [
    ...turnedOn.map((symbol) => [symbol, 'def_bool y']),
    ...withoutDriver.map((compatible) => [compatibleFlag(compatible), 'def_bool n']),
    ['BOARD', `default "${name}"`],
    ['BOARD_TARGET', `default "${target}"`],
    ['SYS_CLOCK_TICKS_PER_SEC', 'default 10000 if TICKLESS_KERNEL'],
    ['LOG_BACKEND_NATIVE_POSIX', 'default n if UART_CONSOLE'],
    ...(hasConsole ? [] : [['UART_CONSOLE', 'default n']]),
    // The console that starts last gets printk, and that must be the board's UART.
    ['POSIX_ARCH_CONSOLE_INIT_PRIORITY', 'default 0'],
    ...['NATIVE_SIM_SLOWDOWN_TO_REAL_TIME', 'HWINFO_NATIVE', 'ETH_NATIVE_TAP', 'CHECK_INIT_PRIORITIES'].map(
      (symbol) => [symbol, 'default n'],
    ),
  ];
  const entries = defaults.map(([symbol, line]) => `config ${symbol}\n\t${line}\n`);
  return `${entries.join('\n')}\nsource ${JSON.stringify(root)}\n`;
}

/** The options of a board's defconfig that are not about its chip. */
const PORTABLE =
  /^(ADC|CONSOLE|COUNTER|EEPROM|ENTROPY_GENERATOR|FLASH|FLASH_MAP|GPIO|GPIO_HOGS|HWINFO|I2C|INPUT|LED|LOG|PRINTK|PWM|REBOOT|REGULATOR|SENSOR|SERIAL|SHELL|SPI|WATCHDOG|UART_(CONSOLE|INTERRUPT_DRIVEN|ASYNC_API)|SYS_CLOCK_TICKS_PER_SEC)$/;

export function fragmentFor(defconfigs: string[]): string {
  const kept = defconfigs.flatMap((text) => parseAssignments(text)).filter(({ name }) => PORTABLE.test(name));
  return [
    // Above 1 MHz, as on most chips, the log takes its timestamps from the uptime.
    'CONFIG_SYS_CLOCK_HW_CYCLES_PER_SEC=10000000',
    ...kept.map(({ name, value }) => `CONFIG_${name}=${value}`),
    '',
  ].join('\n');
}
