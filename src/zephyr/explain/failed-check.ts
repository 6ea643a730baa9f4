// A BUILD_ASSERT or an #error fails in Zephyr's code, and the line to edit is a node or an option of the user's.
import type { FindingOf, SourceLocation } from '../../formats/diagnostics/finding';
import { clip } from '../../formats/text/text';
import { type DevicetreeNode, phandleOf, statusOf, stringsOf } from '../../formats/zephyr/devicetree';
import { absolute } from '../../jobs/diagnosis/layout';
import { asToken } from '../inspect/devicetree';
import { identifiersIn, isCheck, lineAt, wordsOfCheck } from './check-words';
import { ownPlaceOfNode } from './devicetree';
import { type Explanation, fileAndLine, type ImageBuild } from './image-build';
import { selectorChain } from './kconfig-overrides';

const MAX_OPTIONS = 4;

interface Clues {
  /** The nodes that the message names by their paths. */
  nodePaths: string[];
  message: string;
  /** What the condition depends on, the nearest first. */
  words: string[];
  /** The words on the lines that led to it, such as the number of an instance. */
  context: string[];
}

/** A message says SPI0 or "I2C 0" for a label. */
const isNamed = ({ path, labels }: DevicetreeNode, { nodePaths, message }: Clues): boolean =>
  nodePaths.includes(path) ||
  [message, message.replace(/ (?=\d)/g, '')].some((text) =>
    identifiersIn(text.toLowerCase()).some((word) => labels.includes(word)),
  );

/** A macro may paste a label together, as `spi##idx` does. */
function isRead(node: DevicetreeNode, { words, context }: Clues): boolean {
  const isPasted = (label: string): boolean =>
    [...words, ...context].some((end) => label.endsWith(end) && words.includes(label.slice(0, -end.length)));
  const names = [...node.labels, ...stringsOf(node, 'compatible').map(asToken)];
  return names.some((name) => words.includes(name)) || node.labels.some(isPasted);
}

/** Another enabled node of the check's, at the same address. */
function twinOf(node: DevicetreeNode, clues: Clues, image: ImageBuild): DevicetreeNode | undefined {
  const addressOf = ({ path }: DevicetreeNode): string => path.replace(/[^/@]+@(?=[^/]*$)/, '@');
  const isTwin = (other: DevicetreeNode): boolean =>
    other !== node && addressOf(other) === addressOf(node) && statusOf(other) === 'okay';
  if (statusOf(node) !== 'okay') return undefined;
  return image.sourceNodes().find((other) => isTwin(other) && isRead(other, clues));
}

/** `weight` says how sure it is that this node is the cause. */
function blameNode(node: DevicetreeNode, clues: Clues, image: ImageBuild): Explanation & { weight: number } {
  const [property] =
    [...node.properties].find(
      ([name, { place }]) => name !== 'status' && image.isOwn(place) && clues.words.includes(asToken(name)),
    ) ?? [];
  const twin = twinOf(node, clues, image);
  const place = ownPlaceOfNode(node.path, property ? [property] : [], image);
  const name = phandleOf(node);
  const overlay = image.userFile('overlay');
  const hint = twin
    ? `${name} shares its hardware with ${phandleOf(twin)}. Disable one, as with ${phandleOf(twin)} { status = "disabled"; }; in ${overlay}.`
    : `Zephyr checks ${property ? `${property} of ` : ''}${name}. Give the node what the message asks for.`;
  const weight = 1 + 2 * Number(isNamed(node, clues)) + Number(Boolean(property ?? twin));
  return { hint, places: place ? [place] : [], weight };
}

function blameNodes(clues: Clues, image: ImageBuild): (Explanation & { weight: number }) | undefined {
  const isTouched = ({ path, places }: DevicetreeNode): boolean =>
    clues.nodePaths.includes(path) || places.some(image.isOwn);
  return image
    .sourceNodes()
    .filter((node) => isTouched(node) && (isNamed(node, clues) || isRead(node, clues)))
    .map((node) => blameNode(node, clues, image))
    .filter(({ places = [] }) => places.length > 0)
    .sort((a, b) => b.weight - a.weight)[0];
}

function blameOptions({ message, words }: Clues, image: ImageBuild): Explanation | undefined {
  const names = [...new Set([...words, ...identifiersIn(message)])].flatMap(
    (word) => /^CONFIG_(\w+)$/.exec(word)?.[1] ?? [],
  );
  const assigned = names.flatMap((name) => image.ownAssignment([name]) ?? []);
  const selecting = (): SourceLocation[] =>
    names.flatMap((name) => image.ownAssignment([selectorChain(name, image).at(-1)?.name ?? '']) ?? []);
  // A number or a text is more likely at fault than the option that lets it count.
  const cause = assigned.find(({ value }) => value !== 'y') ?? assigned[0] ?? selecting()[0];
  if (!cause) return undefined;
  const shown = [...new Set([...assigned.map(({ name }) => name), ...names])]
    .slice(0, MAX_OPTIONS)
    .map((name) => {
      const value = clip(image.values().get(name) ?? 'n', 60);
      return `${image.option(name)}=${/^[\w-]+$/.test(value) ? value : `"${value}"`}`;
    });
  return {
    places: [fileAndLine(cause)],
    hint: `The check depends on ${shown.join(', ')}. Set values that meet it in ${image.userFile('conf')}.`,
  };
}

export async function explainFailedCheck(
  { nodePaths, message, places: given }: FindingOf<{ nodePaths: string[] }>,
  image: ImageBuild,
): Promise<Explanation> {
  const chain = given.map((place) => ({ ...place, file: absolute(place.file, image.folders) }));
  const own = image.ownPlace(chain);
  // The user's own check, or their use of a macro that has one, is the line to edit. An #include is not.
  if (own && !/^\s*#\s*include\b/.test(lineAt(own))) return {};
  const foreign = chain.filter((place) => !image.isOwn(place));
  const check = foreign.find(isCheck) ?? foreign[0];
  if (!check) return {};
  const words = await wordsOfCheck(check, chain, image);
  const context = chain
    .filter((place) => !/^\s*#/.test(lineAt(place)))
    .flatMap((at) => identifiersIn(lineAt(at)));
  const clues = { nodePaths, message, words, context };

  const [node, options] = [blameNodes(clues, image), blameOptions(clues, image)];
  const {
    places = [],
    hint = `Zephyr checks the board's devicetree and the options here. Give it what the message asks for, in ${image.userFile('overlay')} or ${image.userFile('conf')}.`,
  } = (node && node.weight > 1 ? node : (options ?? node)) ?? {};
  return { hint, places: [check, ...(places.length > 0 ? [...foreign, ...places] : chain)] };
}
