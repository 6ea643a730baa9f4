// Puts the changes that Kconfig asks for into words.
import type { SourceLocation } from '../../formats/diagnostics/finding';
import type { Explanation, ImageBuild } from './image-build';
import type { KconfigChange } from './kconfig-changes';
import { explainMissingModule, projectOfSymbol } from './modules';

export const showOptions = (changes: KconfigChange[], image: ImageBuild): string =>
  changes
    .flatMap((change) => (change.type === 'option' ? `${image.option(change.name)}=${change.value}` : []))
    .join(' and ');

/** `places` are the finding's own. A missing module adds the line of the manifest to them. */
export function adviseChanges(
  changes: KconfigChange[],
  places: SourceLocation[],
  image: ImageBuild,
): Explanation {
  const modules = changes.flatMap((change) =>
    change.type === 'module'
      ? explainMissingModule(projectOfSymbol(change.symbol, image), places, image)
      : [],
  );
  const options = showOptions(changes, image);
  const sentences = [
    ...modules.map(({ hint }) => hint),
    ...changes.map(
      (change) =>
        change.type === 'node' &&
        `Add or enable a node with compatible "${change.compatible}" in ${image.userFile('overlay')}.`,
    ),
    options && `Set ${options} in ${image.userFile('conf')}.`,
  ];
  return { places, ...modules[0], hint: sentences.filter(Boolean).join(' ') };
}
