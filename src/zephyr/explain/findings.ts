import type { CMakeCause, Finding, FindingOf } from '../../formats/diagnostics/finding';
import { withFacts } from '../../formats/diagnostics/stored';
import { FormatError } from '../../formats/format-error';
import { explainFromFiles } from '../../jobs/diagnosis/explain';
import { absolute } from '../../jobs/diagnosis/layout';
import { type Diagnostics, type Explained, toDiagnostics } from '../../jobs/diagnosis/report';
import { errorCode, Failure } from '../../system/failure';
import { explainMissingFile, incompleteApp } from './app-files';
import { explainBoard, explainShield } from './board';
import type { FinishedBuild } from './build-facts';
import { optionThatBuilds } from './build-rules';
import { explainCompile } from './compile';
import { explainDevicetree } from './devicetree';
import { type Explanation, fileAndLine, ImageBuild } from './image-build';
import { explainInitOrder } from './init-order';
import { explainInterrupt } from './interrupts';
import { explainKconfig } from './kconfig';
import { silentOverrides } from './kconfig-overrides';
import { explainMissingModule, missingProjects, projectNamedIn } from './modules';
import { explainMissingPackage, explainTraceback, fullDisk, oddPathWarning, TOOLCHAIN_HINT } from './setup';
import { explainForSimulation } from './simulated';
import { explainMissingImage, lineAskingFor } from './sysbuild';
import { explainUndefinedSymbol } from './undefined-symbol';

const MAX_EXPLAINED = 12;

/** Where the largest symbol is Zephyr's, an option of the user's may have given it that size. */
function explainOverflow(
  { largest, places, hint = '' }: FindingOf<{ kind: 'region_overflow' }>,
  image: ImageBuild,
): Explanation {
  const isItsSize = (value: string): boolean => Math.abs(Number(value) / (largest?.size ?? 0) - 1) < 0.1;
  const option = image
    .assignments()
    .findLast((assignment) => image.isOwn(assignment) && isItsSize(assignment.value));
  const bootloader = ` Turn options off in ${image.userFile('conf')}, or make boot_partition larger.`;
  return {
    ...(option && places.length === 0 && { places: [fileAndLine(option)] }),
    ...(image.otherImage === 'mcuboot' && { hint: (hint + bootloader).trim() }),
  };
}

function explainCMake(finding: FindingOf<CMakeCause>, image: ImageBuild): Explanation {
  if (finding.problem === 'missing_file') return explainMissingFile(finding.subject, image);
  if (finding.problem === 'missing_image_source') return explainMissingImage(finding.subject, image);
  const project =
    finding.problem === 'unknown_name' && projectNamedIn(finding.subject, missingProjects(image));
  return project ? explainMissingModule(project, finding.places, image) : {};
}

function explainCause(finding: Finding, image: ImageBuild): Explanation | Promise<Explanation> {
  switch (finding.kind) {
    case 'compile':
    case 'compile_warning':
      return explainCompile(finding, image);
    case 'kconfig':
    case 'kconfig_warning':
      return explainKconfig(finding, image);
    case 'devicetree':
    case 'devicetree_warning':
      return explainDevicetree(finding, image);
    case 'link_undefined':
      return explainUndefinedSymbol(finding, image);
    case 'region_overflow':
      return explainOverflow(finding, image);
    case 'interrupt':
      return explainInterrupt(finding, image);
    case 'init_order':
      return explainInitOrder(finding, image);
    case 'board':
      return explainBoard(finding, image);
    case 'shield':
      return explainShield(finding.subject, image);
    case 'missing_file':
      return explainMissingFile(absolute(finding.subject, image.folders), image);
    case 'cmake':
      return explainCMake(finding, image);
    case 'python_package':
      return explainMissingPackage(finding.subject, image);
    case 'python':
      return explainTraceback(finding, image);
    case 'toolchain':
      return finding.lacks === 'compiler' ? { hint: TOOLCHAIN_HINT } : {};
    default:
      return {};
  }
}

/** A file that is damaged or out of reach must not cost the user the finding itself. */
async function explainIfReadable(finding: Finding, image: ImageBuild): Promise<Explanation> {
  try {
    explainFromFiles(finding, image.folders, image.build.mapFile);
    return explainForSimulation(finding, await explainCause(finding, image), image);
  } catch (error) {
    if (error instanceof Failure || error instanceof FormatError || errorCode(error)) return {};
    throw error;
  }
}

/** What one of Zephyr's own object files lacks has one cause, such as a driver that is off, however many symbols it is. */
function withoutRepeats(findings: Finding[]): Finding[] {
  const objects = new Set<string>();
  return findings.filter((finding) => {
    const object = finding.kind === 'link_undefined' && finding.object;
    return !(object && /^zephyr[\\/]/.test(object)) || (!objects.has(object) && objects.add(object));
  });
}

/** An error with no line of the user's goes to the option that builds the file, or to the line that adds the image. */
function inImage(explained: Explained, image: ImageBuild): Explained {
  const other = image.isSysbuild ? undefined : image.otherImage;
  const found = explained.places.map((place) =>
    place.file.startsWith('<') ? place : { ...place, file: absolute(place.file, image.folders) },
  );
  const isAbroad = explained.severity === 'error' && !image.ownPlace(found);
  const asking =
    isAbroad && (optionThatBuilds(found, image)?.place ?? (other && lineAskingFor(other, image.build)));
  return {
    ...explained,
    message: other ? `In the ${other} image: ${explained.message}` : explained.message,
    places: asking ? [...found, asking] : found,
    image: other,
  };
}

/** Leads each finding from where Zephyr's tools point to the user's own file, and adds the cure where it is known. */
export async function explainFindings(findings: Finding[], build: FinishedBuild): Promise<Diagnostics> {
  const images = new Map<string | undefined, ImageBuild>();
  const imageNamed = (name: string | undefined): ImageBuild => {
    const image = images.get(name) ?? new ImageBuild(build, name);
    images.set(name, image);
    return image;
  };
  const app = imageNamed(undefined);
  const cause = findings[0]?.severity === 'error' ? findings[0] : undefined;
  const incomplete = cause && incompleteApp(cause, build);
  if (incomplete) return toDiagnostics([incomplete], app.folders);

  const explained: Explained[] = [];
  const unsaid = cause ? [] : silentOverrides(findings, app);
  for (const finding of [...unsaid, ...structuredClone(withoutRepeats(findings)).map(withFacts)]) {
    const image = imageNamed(finding.image);
    const explanation = explained.length < MAX_EXPLAINED ? await explainIfReadable(finding, image) : {};
    explained.push(inImage({ ...finding, ...explanation }, image));
  }
  const [first, ...rest] = explained;
  const all =
    cause && first ? [...fullDisk(build), first, ...oddPathWarning(build, first), ...rest] : explained;
  return toDiagnostics(all, app.folders);
}
