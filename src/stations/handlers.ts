// The handlers of the tools that reach the target.

import { isHex } from '../formats/gdb/packets';
import { clip } from '../formats/text/text';
import type { BuildDescription } from '../jobs/built/description';
import { Failure } from '../system/failure';
import { describeBytes, LIMITS } from '../system/limits';
import type { ToolContext } from '../tool/context';
import { invalidArgument } from '../tool/validate';
import { operate, prepare, recordFailure, type StationAccess, type StationCall } from './access/door';
import { type StationArguments, stationCallOf } from './access/station-call';
import type { Flashed, FlashRequest } from './control/flash';
import type { DiagnosisRequest } from './control/observe';
import type { OperationResult } from './control/operations';
import type { Diagnosis } from './diagnosis/diagnose';
import { firmwareAt } from './images/image';
import type { Capability } from './parts/parts';

const NEEDS = {
  connect: undefined,
  recover: undefined,
  halt: 'cpu',
  // A host program that station_run_to has halted can go on too.
  go: undefined,
  reset: 'reset',
  registers: 'cpu',
} satisfies Record<string, Capability | undefined>;

export function control<Name extends keyof typeof NEEDS>(
  operation: Name,
  args: StationArguments,
  context: ToolContext,
): Promise<OperationResult<Name>> {
  return operate(stationCallOf(args, context), operation, NEEDS[operation], ({ ask }) => ask(operation, {}));
}

function checkAccessSize(argument: string, bytes: number): void {
  if (bytes <= LIMITS.memoryAccessBytes) return;
  throw new Failure(
    'LIMIT_EXCEEDED',
    `Argument "${argument}" is over the limit of ${describeBytes(LIMITS.memoryAccessBytes)} (${LIMITS.memoryAccessBytes} bytes) a call. Split it.`,
  );
}

export function readMemory(
  args: StationArguments & { address: string; length: number | undefined },
  context: ToolContext,
): Promise<OperationResult<'read'>> {
  const { address, length } = args;
  return operate(stationCallOf(args, context), 'memory_read', 'memory', ({ ask, details }) => {
    Object.assign(details, { address: clip(address, 100), length });
    checkAccessSize('length', length ?? 0);
    return ask('read', { address, length });
  });
}

export function writeMemory(
  args: StationArguments & { address: string; data: string },
  context: ToolContext,
): Promise<OperationResult<'write'>> {
  const { address } = args;
  return operate(stationCallOf(args, context), 'memory_write', 'memory_write', ({ ask, details }) => {
    const data = args.data.replace(/\s/g, '');
    Object.assign(details, { address: clip(address, 100), data: clip(data, 64) });
    checkAccessSize('data', data.length / 2);
    // With 0x it reads as a number, whose bytes would land in the wrong order.
    if (data === '' || !isHex(data))
      throw invalidArgument('data', 'must be pairs of hex digits in memory order, with no 0x: 2a000000.');
    return ask('write', { address, data });
  });
}

interface FlashArguments extends StationArguments {
  firmware_path: string | undefined;
  build_id: string | undefined;
  verify: boolean;
  address: string | undefined;
}

export async function chooseFirmware(
  args: Pick<FlashArguments, 'firmware_path' | 'build_id' | 'address'>,
  context: ToolContext,
): Promise<BuildDescription> {
  const { firmware_path, build_id } = args;
  if (firmware_path && build_id) throw invalidArgument('build_id', 'cannot go with firmware_path. Pass one.');
  if (args.address && !/^(0x[0-9a-f]{1,12}|\d{1,15})$/i.test(args.address))
    throw invalidArgument('address', 'must be a number, such as 0x8000000.');
  const address = args.address ? Number(args.address) : undefined;
  if (firmware_path) return { ...firmwareAt(context, firmware_path), address };
  if (!build_id) throw invalidArgument('firmware_path', 'or build_id is required.');
  const { bytes: _, ...image } = await (await import('../jobs/image')).imageOfJob(context, build_id);
  return { ...image, address };
}

export function flashFile({ ask, details }: StationAccess, request: FlashRequest): Promise<Flashed> {
  Object.assign(details, { firmware_path: clip(request.file.path, 300), sha256: request.file.sha256 });
  return ask('flash', request);
}

export function stationFlash(args: FlashArguments, context: ToolContext): Promise<Flashed> {
  return operate(stationCallOf(args, context), 'flash', 'flash', async (access) => {
    access.details.build_id = args.build_id && clip(args.build_id, 60);
    return flashFile(access, { file: await chooseFirmware(args, context), verify: args.verify });
  });
}

export function diagnoseTarget(call: StationCall, request: DiagnosisRequest = {}): Promise<Diagnosis> {
  return operate(call, 'diagnose', undefined, async ({ ask, details }) => {
    const diagnosis = await ask('diagnose', request);
    Object.assign(details, { state: diagnosis.state, reason: diagnosis.fault?.reason });
    return diagnosis;
  });
}

export const stationDiagnose = (args: StationArguments, context: ToolContext): Promise<Diagnosis> =>
  diagnoseTarget(stationCallOf(args, context));

export function recordRefusal(
  tool: string,
  args: StationArguments,
  context: ToolContext,
  refusal: Failure,
): void {
  const call = stationCallOf(args, context);
  prepare(call.project);
  recordFailure(call, tool.replace('station_', ''), refusal, Date.now());
}
