import { bootMarkIn } from '../../formats/console/boots';
import { type CrashReport, findCrashes } from '../../formats/console/crash-reader';
import { FormatError } from '../../formats/format-error';
import { parseElf } from '../../formats/images/elf';
import { type CoreDump, coreDumpStart, parseCoreDump } from '../../formats/zephyr/core-dump';
import { readFirmware } from '../../jobs/built/describe';
import type { BuildDescription } from '../../jobs/built/description';
import { Failure } from '../../system/failure';
import { type Fault, faultOf } from '../diagnosis/fault';
import { FrameReader } from '../target/frames';
import { Symbols } from '../target/symbols';
import { fitOf } from './elf-fit';
import { printedLines } from './pasted-log';
import { examineDump } from './snapshot';

const DROPPED = /--- \d+ messages dropped ---/;

export interface DecodedCrash {
  fault: Fault;
  /** Whether the frames come from a core dump's stack, and not from a report's registers alone. */
  core_dump?: true;
  /** How many the log holds, if more than one. */
  crashes?: number;
  /** Null where nothing contradicts the ELF, and nothing proves it. */
  elf_fits: boolean | null;
  warning?: string;
}

/** One boot's lines, and what they tell of its crash. */
interface CrashedBoot {
  lines: string[];
  report?: CrashReport;
  dump?: CoreDump;
  /** Why its dump cannot be read. */
  damage?: string;
}

function readElf(file: BuildDescription): { symbols: Symbols; bytes: Buffer } {
  const path = file.elf ?? file.path;
  const bytes = readFirmware(path);
  try {
    return { symbols: new Symbols(path, parseElf(bytes), file), bytes };
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
    throw new Failure(
      'IMAGE_INVALID',
      `${path} gives no symbols: ${error.message}. Pass the firmware's ELF.`,
    );
  }
}

function bootsOf(lines: string[]): string[][] {
  const starts = [0, ...lines.flatMap((line, index) => (index > 0 && bootMarkIn(line) ? index : []))];
  return starts.map((start, index) => lines.slice(start, starts[index + 1]));
}

function crashesOf(lines: string[]): CrashedBoot[] {
  const start = coreDumpStart(lines);
  const reports = findCrashes((start < 0 ? lines : lines.slice(0, start)).join('\n'));
  if (start < 0) return reports.map((report) => ({ lines, report }));
  const found = { lines, report: reports.at(-1) };
  try {
    return [{ ...found, dump: parseCoreDump(lines.slice(start)) }];
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
    return [{ ...found, damage: error.message }];
  }
}

function noCrash(damage: string | undefined): Failure {
  return new Failure(
    'CRASH_NOT_FOUND',
    damage
      ? `The log has no crash report, and its core dump cannot be used: ${damage}. Pass all from #CD:BEGIN# to #CD:END#.`
      : 'The log has no crash that bringup knows. Include the whole report, with its "ZEPHYR FATAL ERROR", "Guru Meditation" or #CD:BEGIN# line. Zephyr prints one with CONFIG_LOG=y.',
  );
}

export async function decodeLog(log: Buffer, firmware: BuildDescription): Promise<DecodedCrash> {
  const crashes = bootsOf(printedLines(log)).flatMap(crashesOf);
  const { symbols, bytes } = readElf(firmware);
  const chosen =
    crashes.find(({ dump }) => dump) ?? crashes.find(({ report }) => report?.isFatal) ?? crashes[0];
  if (!chosen) throw noCrash(undefined);
  const { lines, report, dump, damage } = chosen;
  const examined = dump?.machine === symbols.elf.machine ? await examineDump(dump, symbols) : undefined;
  const fault = await faultOf(
    examined
      ? { source: 'core', state: 'crashed', ...examined, report }
      : { source: 'none', state: 'crashed', report },
    { symbols, reader: new FrameReader(symbols, process.env) },
  );
  const unusable =
    damage ??
    (dump && !examined
      ? `it has no registers and stack of a Cortex-M or RISC-V that fit the ${symbols.elf.machine} ELF`
      : undefined);
  if (!fault) throw noCrash(unusable);

  const { PC, LR, RA } = dump?.registers ?? {};
  const crash = report ?? { pc: PC, link: LR ?? RA, cause: examined?.look.fault?.cause };
  const fit = fitOf({ lines, crash, machine: dump?.machine }, symbols, bytes);
  const warnings = [
    fit.fits === false &&
      `The ELF seems not to be the firmware that crashed: ${fit.sign}. Names and lines may be wrong; pass the ELF of that very build.`,
    lines.some((line) => DROPPED.test(line)) &&
      'The firmware dropped log messages, which may have named the cause. CONFIG_LOG_MODE_IMMEDIATE=y keeps them.',
    unusable && `The core dump was not used: ${unusable}.`,
    examined && !dump?.isWhole && 'The core dump is cut off, so callers may be missing.',
  ];
  return {
    fault,
    core_dump: examined && true,
    crashes: crashes.length > 1 ? crashes.length : undefined,
    elf_fits: fit.fits,
    warning: warnings.filter(Boolean).join(' ') || undefined,
  };
}
