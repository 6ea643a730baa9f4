// A protected chip opens to a debugger only by erasing itself. This keeps flashers and debug servers from asking it to.
import { lastLines } from '../../../formats/text/text';
import { Failure } from '../../../system/failure';
import { jlinkSerial } from './adapters';

const OUTPUT_KEPT = 1000;

/** By default pyOCD erases a protected chip to get at it. */
export const PYOCD_NO_ERASE = '-Oauto_unlock=false';

/** The devices that J-Link unlocks as it connects, which no option turns off. Nordic's can be asked first. */
const UNLOCKED_BY_JLINK = /^(nrf|stm32|mk[elmvw]?\d)/i;
const NORDIC = /^nrf/i;

export const UNLOCK_ADVICE =
  'The chip is read-protected. Unlocking it erases all of it, which bringup never does: run `west flash --recover` for a Nordic chip, or set RDP level 0 for an STM32';

/** OpenOCD prints "RDP level 0" for a chip that is open. */
const PROTECTED =
  /\bAPPROTECT\b|must be recovered|read.?(back|out) protection|device is protected|Security Bit Set|\bRDP level (0\.5|[12])\b/i;

export const saysProtected = (output: string): boolean => PROTECTED.test(output);

/** Why J-Link must not connect to this device, if so. A user who has chosen J-Link has accepted the risk. */
export function jlinkObjection(
  device: string | undefined,
  { isChosen, hasNrfutil }: { isChosen: boolean; hasNrfutil: boolean },
): string | undefined {
  if (!device || !UNLOCKED_BY_JLINK.test(device) || isChosen) return undefined;
  const isNordic = NORDIC.test(device);
  if (isNordic && hasNrfutil) return undefined;
  const cure = isNordic ? 'install nrfutil, which can check that first, or set' : 'to use it anyway, set';
  return `J-Link would erase the ${device} if it is protected; ${cure} runner: jlink in the station's config`;
}

/** Throws unless nrfutil finds a Nordic chip open. `run` gives all that a command prints. */
export async function checkUnprotected(
  device: string | undefined,
  serial: string | undefined,
  run: (words: string[]) => Promise<string>,
): Promise<void> {
  if (!device || !NORDIC.test(device)) return;
  const output = await run([
    ...['nrfutil', 'device', 'protection-get'],
    ...(serial ? ['--serial-number', jlinkSerial(serial)] : []),
    ...(/_net$/i.test(device) ? ['--core', 'network'] : []),
  ]);
  const details = { output: lastLines(output, OUTPUT_KEPT) };
  if (/access is (currently )?disabled/i.test(output))
    throw new Failure('TARGET_LOCKED', `${UNLOCK_ADVICE}.`, details);
  if (/access is (currently )?enabled/i.test(output)) return;
  throw new Failure(
    'STATION_UNREACHABLE',
    'nrfutil could not tell whether the chip is protected, so J-Link, which would erase it, was not started. See its output; `nrfutil install device` adds the command.',
    details,
  );
}

/** Throws if J-Link says that it has unlocked the chip. Lifting a mere write protection erases nothing. */
export function checkNotErased(output: string): void {
  if (!/will be unsecured now/.test(output) || /write protection detected/.test(output)) return;
  throw new Failure(
    'TARGET_LOCKED',
    'The chip was read-protected, and J-Link has unlocked it, which erased all of it. Restore what else it held, then flash again.',
    { output: lastLines(output, OUTPUT_KEPT), erased: true },
  );
}
