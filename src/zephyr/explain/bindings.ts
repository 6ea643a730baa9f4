import { basename, join } from 'node:path';
import { readOrEmpty } from '../../system/files';
import { readYamlIfSound } from '../boards/files';
import { filesUnder } from '../folders/app-files';
import type { ImageBuild } from './image-build';

const bindingFiles = ({ build, zephyrBase }: ImageBuild): string[] =>
  [...build.appFiles, ...filesUnder(join(zephyrBase, 'dts/bindings'))].filter((file) =>
    file.endsWith('.yaml'),
  );

export const knownCompatibles = (image: ImageBuild): string[] =>
  bindingFiles(image).flatMap((file) => /^compatible: *["']?([^"'\s]+)/m.exec(readOrEmpty(file))?.[1] ?? []);

/** The properties of a binding, of its child bindings, and of the bindings that it includes. */
export function propertiesOfBinding(binding: string, image: ImageBuild): string[] {
  const all = bindingFiles(image);
  const files = new Set([binding]);
  const names: string[] = [];
  for (const file of files) {
    readYamlIfSound(file, (content) => {
      for (let level = content; level.kind === 'map'; level = level.get('child-binding'))
        names.push(
          ...level
            .get('properties')
            .entries()
            .map(([name]) => name),
        );
    });
    const included: string[] = readOrEmpty(file).match(/[\w,.-]+\.yaml/g) ?? [];
    for (const other of all.filter((path) => included.includes(basename(path)))) files.add(other);
  }
  return names;
}
