// A board's devicetree without a build. The C preprocessor joins its files, as it does for Zephyr.
import { basename, join } from 'node:path';
import { type DevicetreeNode, parseDevicetree } from '../../formats/zephyr/devicetree';
import { isFile, isFolder, listFolder } from '../../system/files';
import { captureOutput, findProgram } from '../../system/programs';
import { readYamlIfSound } from '../../system/yaml-file';
import { boardEntries, splitTarget } from '../boards/files';
import { crossCompilers } from '../setup/toolchain';
import type { Reference } from './reference';

export interface BoardTarget {
  /** Such as `nrf52840dk/nrf52840`, perhaps with a revision. */
  name: string;
  dir: string;
}

function revisionOf({ name: target, dir }: BoardTarget): string | undefined {
  const { name } = splitTarget(target);
  const byDefault = readYamlIfSound(join(dir, 'board.yml'), (file) =>
    boardEntries(file)
      .find((board) => board.get('name').text('') === name)
      ?.get('revision')
      .get('default')
      .optional?.text(),
  );
  return /@([^/]*)/.exec(target)?.[1] ?? byDefault;
}

/** The target's files that end so: its own, then its revision's. A board with one SoC may leave that out of the name. */
function filesOfTarget(target: BoardTarget, ending: string, revisionEnding: string): string[] {
  const { name, qualifiers } = splitTarget(target.name);
  const stems = [qualifiers, qualifiers.replace(/^\/[^/]*/, '')].map(
    (each) => name + each.replaceAll('/', '_'),
  );
  const revision = revisionOf(target)?.replaceAll('.', '_');
  return [ending, ...(revision ? [`_${revision}${revisionEnding}`] : [])].flatMap(
    (end) => stems.map((stem) => join(target.dir, stem + end)).find(isFile) ?? [],
  );
}

export const defconfigsOf = (target: BoardTarget): string[] =>
  filesOfTarget(target, '_defconfig', '_defconfig');

function includeFolders({ dir }: BoardTarget, { roots, zephyrBase }: Reference): string[] {
  const archs = listFolder(join(zephyrBase, 'arch')).map(({ name }) => `dts/${name}`);
  const folders = ['include', 'include/zephyr', 'dts/common', 'dts/vendor', ...archs, 'dts'];
  const modules = roots.flatMap(({ module, dtsRoot }) => (module && dtsRoot) || []);
  return [...modules, dir, zephyrBase]
    .flatMap((root) => folders.map((each) => join(root, each)))
    .filter(isFolder);
}

/** The nodes, or a sentence that says why they are not known. */
export async function devicetreeOf(
  target: BoardTarget,
  reference: Reference,
  signal?: AbortSignal,
): Promise<DevicetreeNode[] | string> {
  const files = filesOfTarget(target, '.dts', '.overlay');
  if (!files[0]?.endsWith('.dts')) return `${target.dir} has no devicetree file for ${target.name}.`;
  const compiler = findProgram('gcc') ?? findProgram('clang') ?? crossCompilers(process.env)[0];
  if (!compiler)
    return 'Reading its devicetree needs a C compiler, and none was found. doctor checks the setup.';
  const { ok, stdout, stderr } = await captureOutput(
    compiler,
    [
      ...['-E', '-x', 'assembler-with-cpp', '-nostdinc', '-undef', '-D__DTS__'],
      ...includeFolders(target, reference).flatMap((folder) => ['-isystem', folder]),
      ...files.flatMap((file) => ['-include', file]),
      '-',
    ],
    { signal, cwd: target.dir, env: { ...process.env, LC_ALL: 'C' } },
  );
  if (ok) return parseDevicetree(stdout, files[0]);
  const lacking = /error: '?(\S+?)(?:: No such file|' file not found)/.exec(stderr)?.[1];
  return lacking
    ? `Its devicetree includes ${lacking}, which this workspace lacks. A module is probably missing: build says which.`
    : `${basename(compiler)} cannot read its devicetree: ${/error: (.*)/.exec(stderr)?.[1] ?? 'it failed'}.`;
}
