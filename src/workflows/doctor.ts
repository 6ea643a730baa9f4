import { suggest } from '../formats/text/nearest';
import { parallelJobs } from '../jobs/control';
import { checkModulesConfig } from '../modules/config';
import { checkHardware, checkStationConfig, examineStation } from '../stations/api';
import { attempt, type Check, checkProgram, failed, passed } from '../system/check';
import { CONFIG_SECTIONS, isAnchorHome, readConfig } from '../system/config';
import { readAddress } from '../system/listen-address';
import { findConfigFile, type Project } from '../system/project';
import { findInSdk } from '../system/zephyr-sdk';
import type { ToolContext } from '../tool/context';
import { checkZephyrSetup } from '../zephyr/setup/checks';
import { readGates } from './gates-config';

const OLDEST_NODE = 20;
const QEMU = 'qemu-system-arm';

function checkNode(): Check {
  const { node } = process.versions;
  if (Number.parseInt(node, 10) >= OLDEST_NODE) return passed('node', `${node}, ${process.execPath}`);
  return failed('node', `Node ${node} is too old.`, `Install Node ${OLDEST_NODE} or later.`);
}

function checkConfig(project: Project): Check {
  const sections: readonly string[] = CONFIG_SECTIONS;
  for (const [key, setting] of readConfig(project).entries()) {
    if (!sections.includes(key) && !isAnchorHome(key))
      setting.refuse(`is no known section. ${suggest(key, sections)}`);
  }
  const [problem] = checkStationConfig(project).problems;
  if (problem) throw problem;
  checkModulesConfig(project);
  readGates(project);
  parallelJobs(project);
  readAddress(project);
  return passed('config', findConfigFile(project) ?? 'No config file; none is needed.');
}

export async function doctor(
  { workspace_path, station, session_id }: { workspace_path?: string; station?: string; session_id?: string },
  context: ToolContext,
): Promise<{ healthy: boolean; checks: Check[] }> {
  const parts = station ? await examineStation({ station, session_id }, context) : undefined;
  const qemuFix = 'Install QEMU (Debian: qemu-system-arm). Only the qemu station needs it.';
  const [zephyr, qemu, config] = await Promise.all([
    checkZephyrSetup(context, workspace_path),
    checkProgram({ name: 'qemu', program: findInSdk(QEMU, process.env) ?? QEMU, fix: qemuFix }),
    attempt('config', 'Correct that line of the config.', () => checkConfig(context.project)),
  ]);
  const checks = [checkNode(), ...zephyr, qemu, config, ...(parts ?? checkHardware(context.project))];
  return { healthy: checks.every(({ ok }) => ok), checks };
}
