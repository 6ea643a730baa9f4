import type { CompileCause, Finding, FindingOf } from '../../formats/diagnostics/finding';
import { adviseChanges } from './advice';
import { explainDevicetreeMacro } from './devicetree-macro';
import { explainFailedCheck } from './failed-check';
import { adviseRenamedSymbol } from './headers';
import type { Explanation, ImageBuild } from './image-build';
import { ChangeFinder } from './kconfig-changes';
import { explainMissingHeader } from './missing-header';
import { adviseChangedCall } from './renames';

const LOG_MODULE_HINT =
  'Add LOG_MODULE_REGISTER(name); to this file, or LOG_MODULE_DECLARE(name); if another one registers it.';
const ABROAD_HINT =
  'This file is not yours to edit. An option that it needs may be off, or its module may not fit this Zephyr: run west update.';

/** Headers that only spell other macros, such as BUILD_ASSERT, for the compiler at hand. */
const PLUMBING = /(^|[\\/])include[\\/]zephyr[\\/](toolchain\b|sys[\\/]util_(internal|loops|listify|macro))/;
const CURED_BY_EDIT: CompileCause['problem'][] = [
  'undeclared',
  'unknown_type',
  'wrong_arguments',
  'not_a_timeout',
  'missing_semicolon',
  'syntax',
];

/** For code that uses an option whose dependencies are off. */
function adviseOption({ subject = '', places }: Finding, image: ImageBuild): Explanation | undefined {
  const option = /^CONFIG_(\w+)$/.exec(subject)?.[1];
  const changes = option && new ChangeFinder(image.kconfig()).toMeetDependenciesOf(option);
  return changes && changes.length > 0 ? adviseChanges(changes, places, image) : undefined;
}

function explainUndeclared(finding: FindingOf<{ subject: string }>, image: ImageBuild): Explanation {
  const { subject, message, places } = finding;
  if (/^__log_(level|current_\w+)$/.test(subject)) return { hint: LOG_MODULE_HINT };
  if (!image.ownPlace(places)) return {};
  const forOption = adviseOption(finding, image);
  if (forOption) return forOption;
  const hint = adviseRenamedSymbol(subject, image);
  // The compiler's own guess goes by spelling alone.
  return hint ? { hint, message: message.replace(/; did you mean .*/, '') } : {};
}

function explainProblem(
  finding: FindingOf<CompileCause>,
  image: ImageBuild,
): Explanation | Promise<Explanation> {
  switch (finding.problem) {
    case 'devicetree_macro':
      return finding.severity === 'error' ? explainDevicetreeMacro(finding, image) : {};
    case 'missing_header':
      return explainMissingHeader(finding.subject, finding.places, image);
    case 'undeclared':
    case 'unknown_type':
      return explainUndeclared(finding, image);
    case 'wrong_arguments':
      return { hint: adviseChangedCall(finding.subject, image.zephyrBase) ?? finding.hint };
    case 'not_a_timeout':
      return { hint: 'If it takes a timeout, write K_MSEC(100), K_NO_WAIT or K_FOREVER.' };
    case 'failed_check':
      return explainFailedCheck(finding, image);
    default:
      return {};
  }
}

export async function explainCompile(
  found: FindingOf<CompileCause>,
  image: ImageBuild,
): Promise<Explanation> {
  const places = found.places.filter(({ file }) => !PLUMBING.test(file));
  const finding = places.length > 0 ? { ...found, places } : found;
  // The C preprocessor also reads the devicetree's files.
  const isDevicetree =
    finding.kind === 'compile' && places.some(({ file }) => /\.(overlay|dtsi?|keymap)$/.test(file));
  const isAbroad = places.length > 0 && !image.ownPlace(places);
  if (isAbroad && CURED_BY_EDIT.includes(finding.problem) && !isDevicetree)
    return finding.kind === 'compile'
      ? { places, hint: ABROAD_HINT, ...adviseOption(finding, image) }
      : { places, hint: undefined };
  return {
    places: finding.places,
    ...(isDevicetree && { kind: 'devicetree' }),
    ...(await explainProblem(finding, image)),
  };
}
