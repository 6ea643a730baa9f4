import { dirname, join } from 'node:path';
import type { Finding } from '../../formats/diagnostics/finding';
import { nearest } from '../../formats/nearest';
import { isUserFile } from '../../jobs/diagnosis/layout';
import { listFolder, readOrEmpty } from '../../system/files';
import {
  assignmentsIn,
  definitionsIn,
  finalValues,
  isCommandLineFragment,
  kconfigFiles,
} from '../inspect/kconfig-tree';
import type { Surroundings } from './scene';

export const kconfigFilesOf = ({ imageDir, app, workspace }: Surroundings): string[] =>
  kconfigFiles(imageDir, app.path, workspace.zephyrBase);

const symbolNames = new WeakMap<Surroundings, string[]>();

function nearestSymbols(name: string, around: Surroundings): string[] {
  const names =
    symbolNames.get(around) ?? definitionsIn(kconfigFilesOf(around)).map((definition) => definition.name);
  symbolNames.set(around, names);
  return nearest(name, names).map((close) => `CONFIG_${close}`);
}

function cure({ message, subject = '', places }: Finding, around: Surroundings): string | undefined {
  if (/malformed line 'CONFIG_\w+=/.test(message) && /sysbuild[^\\/]*$/.test(places[0]?.file ?? ''))
    return "Sysbuild's own options start with SB_CONFIG_.";
  if (/malformed line|the value ' /.test(message))
    return 'Write CONFIG_NAME=value, with no spaces around "=".';
  if (message.includes('undefined symbol')) {
    const close = nearestSymbols(subject, around);
    return close.length > 0
      ? `Did you mean ${close.join(', ')}?`
      : 'Remove the line, or add the module that defines the symbol.';
  }
  if (message.includes('has no prompt'))
    return `Remove the line, and enable an option that selects CONFIG_${subject}.`;

  if (message.includes('malformed string')) return 'Put the value in double quotes.';
  if (message.includes('has type bool')) return 'A bool is y or n.';
  const off = [...message.matchAll(/(?:: |, )([A-Z]\w+) \(=n\)/g)].map(([, name]) => `CONFIG_${name}`);
  if (off.length > 0)
    return `It has no effect while these are off: ${off.join(', ')}. Enable what it needs, or remove the line.`;
  return /got the value 'y'/.test(message)
    ? 'Another option selects it; build_config names that one.'
    : undefined;
}

/** Kconfig cites a symbol's definition; the line to edit is the one that assigns it. */
export function explainKconfig(finding: Finding, around: Surroundings): void {
  const fragments = around.fragments.length > 0 ? around.fragments : [join(around.app.path, 'prj.conf')];
  finding.hint = cure(finding, around);
  if (finding.places.length === 0) {
    const selectors = [...finding.message.matchAll(/ - (\w+), with value/g)].map(([, name]) => name);
    const assigned = assignmentsIn(fragments).findLast(
      ({ name }) => name === finding.subject || selectors.includes(name),
    );
    finding.places = assigned ? [{ file: assigned.file, line: assigned.line }] : [];
  }
  const file = finding.places[0]?.file;
  if (file && isCommandLineFragment(file))
    Object.assign(finding, { places: [], message: `In extra_args: ${finding.message}` });
  else if (file && finding.severity === 'warning' && !isUserFile(file, around.layout))
    finding.hint = undefined;
}

function sourcesUnder(dir: string): string[] {
  return listFolder(dir).flatMap((entry) => {
    if (entry.isDirectory()) return sourcesUnder(join(dir, entry.name));
    return entry.name.endsWith('.c') ? [join(dir, entry.name)] : [];
  });
}

/** The options that decide whether `source` is compiled: on its own line, and on each folder's above it. */
function optionsGuarding(source: string, zephyrBase: string): string[] {
  const options: string[] = [];
  for (let path = source; path.length > zephyrBase.length; path = dirname(path)) {
    const name = path.slice(dirname(path).length + 1);
    const calls = readOrEmpty(join(dirname(path), 'CMakeLists.txt')).matchAll(
      /_ifdef\s*\(\s*CONFIG_(\w+)([^)]*)\)/g,
    );
    options.unshift([...calls].find(([, , rest = '']) => rest.split(/[\s/]+/).includes(name))?.[1] ?? '');
  }
  return [...new Set(options.filter(Boolean))];
}

/** A Zephyr function that is declared but not linked belongs to a subsystem that is switched off. */
export function explainMissingFunction(
  finding: Finding,
  { workspace: { zephyrBase }, imageDir }: Surroundings,
): void {
  const { subject = '' } = finding;
  if (/^(k_(m|c|aligned_)alloc|k_free)$/.test(subject))
    finding.hint = 'The kernel heap is off. Set CONFIG_HEAP_MEM_POOL_SIZE in prj.conf.';
  else if (/^(z_impl_)?sys_(cs)?rand(32)?_get$/.test(subject))
    finding.hint =
      'Set CONFIG_ENTROPY_GENERATOR=y in prj.conf or, on a board without one, CONFIG_TEST_RANDOM_GENERATOR=y.';
  else if (zephyrBase && /^\w+_\w+$/.test(subject)) {
    const definition = new RegExp(`^\\w[^;()\\n]*[ *](z_impl_)?${subject}\\(`, 'm');
    const defines = (file: string): boolean => {
      const text = readOrEmpty(file);
      return text.includes(`${subject}(`) && definition.test(text);
    };
    const source = ['kernel', 'lib', 'subsys', 'drivers']
      .flatMap((name) => sourcesUnder(join(zephyrBase, name)))
      .find(defines);
    const values = finalValues(imageDir);
    const off = source ? optionsGuarding(source, zephyrBase).filter((name) => values.get(name) !== 'y') : [];
    if (off.length > 0)
      finding.hint = `Zephyr defines it in ${source}. Set ${off.map((name) => `CONFIG_${name}=y`).join(' and ')} in prj.conf.`;
  }
}
