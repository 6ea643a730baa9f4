import { basename, dirname, join } from 'node:path';
import { isObject, type JsonObject } from '../../formats/json/value';
import { type Binding, resolveBinding } from '../../formats/zephyr/binding';
import { globEntries } from '../../system/glob';
import { readYamlIfSound } from '../../system/yaml-file';
import type { IndexEntry, NameKind, Reference } from './reference';

/** A binding's path, by its compatible. A file is also listed under its own name, by which others include it. */
export const BINDINGS: NameKind<string> = {
  kind: 'binding',
  entriesIn: (roots, reading) =>
    roots
      .flatMap(({ dtsRoot, boardRoot }) => [
        ...(dtsRoot ? [dtsRoot] : []),
        // A board or a shield may bring bindings of its own.
        ...(boardRoot ? globEntries(boardRoot, 'boards/*/*/dts').map(dirname) : []),
      ])
      .flatMap((root) => reading.find(join(root, 'dts/bindings'), /\.ya?ml$/))
      .flatMap((file): IndexEntry<string>[] => {
        const text = reading.text(file);
        const name = /^compatible: *["']?([^"'\s]+)/m.exec(text)?.[1];
        const included = { name: basename(file), source: file };
        if (!name) return [included];
        const about = (key: string): string =>
          new RegExp(`^${key}:[ |>+-]*\\s*(.*(?:\\r?\\n[ \\t].*)*)`, 'm').exec(text)?.[1] ?? '';
        const properties = text.match(/^ +[\w,-]+(?=:\s*$)/gm) ?? [];
        const keywords = `${basename(dirname(file))} ${properties.join('')} ${text.slice(text.indexOf('description:'))}`;
        return [
          included,
          { name, summary: `${about('title')} ${about('description')}`, keywords, source: file },
        ];
      }),
};

export const isCompatible = (name: string): boolean => !/\.ya?ml$/.test(name);

function contentOf(file: string | undefined): JsonObject | undefined {
  const content = file && readYamlIfSound(file, (setting) => setting.value());
  return isObject(content) ? content : undefined;
}

/** With all that it includes. Of two files of one name, Zephyr includes its own. */
export const readBinding = (file: string, reference: Reference): Binding =>
  resolveBinding(contentOf(file) ?? {}, (name) => contentOf(reference.of(BINDINGS).sourcesOf(name)[0]));
