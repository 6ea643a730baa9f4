import { join } from 'node:path';
import type { Finding } from '../../formats/diagnostics/finding';
import type { Assignment } from '../../formats/kconfig';
import { nearest } from '../../formats/nearest';
import { isUserFile } from '../../jobs/diagnosis/layout';
import {
  assignmentsIn,
  definitionsIn,
  isCommandLineFragment,
  kconfigFiles,
  type Located,
} from '../inspect/kconfig-tree';
import type { Surroundings } from './scene';

export const kconfigFilesOf = ({ imageDir, app, workspace }: Surroundings): string[] =>
  kconfigFiles(imageDir, app.path, workspace.zephyrBase);

const fragmentsOf = ({ fragments, app }: Surroundings): string[] =>
  fragments.length > 0 ? fragments : [join(app.path, 'prj.conf')];

export const ownAssignments = (around: Surroundings): Located<Assignment>[] =>
  assignmentsIn(fragmentsOf(around).filter((file) => isUserFile(file, around.layout)));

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
  if (/malformed line '(?!CONFIG_)\w+=/.test(message)) return 'Start the name with CONFIG_.';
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
  finding.hint = cure(finding, around);
  if (finding.places.length === 0) {
    const selectors = [...finding.message.matchAll(/ - (\w+), with value/g)].map(([, name]) => name);
    const assigned = assignmentsIn(fragmentsOf(around)).findLast(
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
