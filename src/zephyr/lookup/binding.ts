import { type JsonObject, jsonBytes } from '../../formats/json/value';
import { clip, firstOf, firstSentence } from '../../formats/text/text';
import type { Binding, BindingProperty } from '../../formats/zephyr/binding';
import { phandleOf, statusOf, stringsOf } from '../../formats/zephyr/devicetree';
import { compatibleFlag } from '../../formats/zephyr/kconfig';
import { findLine } from '../../jobs/diagnosis/search';
import { BINDINGS, isCompatible, readBinding } from '../reference/bindings';
import { homesOf, SYMBOLS } from '../reference/symbols';
import { exampleNode } from './example-node';
import type { Asking, Kind } from './kind';

const PROPERTY_BYTES = 1900;
const MOST_DRIVERS = 3;

function describeProperty(property: BindingProperty): JsonObject {
  const { name, type, required, deprecated, description, enum: values } = property;
  return {
    name,
    type,
    required: required || undefined,
    deprecated: deprecated || undefined,
    default: property.default,
    const: property.const,
    enum: values && values.length > 16 ? firstOf(values.map(String), 12) : values,
    description: clip(firstSentence(description), 110),
  };
}

/** The required ones first. Those that do not fit in `bytes` are only named, and those of every node are left out. */
function describeProperties({ properties }: Binding, bytes: number): { full: JsonObject[]; named: string[] } {
  const shown = properties
    .filter(({ name, required, isSpecific }) => name !== 'compatible' && (required || isSpecific))
    .sort((a, b) => Number(b.required) - Number(a.required));
  let left = bytes;
  const full = shown.map(describeProperty).filter((property) => {
    left -= jsonBytes(property);
    return left > 0 || property.required;
  });
  return {
    full,
    named: firstOf(
      shown.slice(full.length).map(({ name }) => name),
      30,
    ),
  };
}

/** The options that such a node turns on, without those that only refine another of them. */
function driversOf(compatible: string, { reference }: Asking): JsonObject[] {
  const symbols = reference.of(SYMBOLS);
  const flag = compatibleFlag(compatible);
  const names = [...new Set(symbols.sourcesOf(`CONFIG_${flag}`).flatMap(({ drivers = [] }) => drivers))];
  return names
    .flatMap((name) => {
      const homes = homesOf(symbols.sourcesOf(`CONFIG_${name}`).flatMap(({ definitions }) => definitions));
      const home = homes.find(({ needs, defaults }) => [...needs, ...defaults].join().includes(flag));
      if (!home || home.needs.some((need) => names.includes(need))) return [];
      return { symbol: `CONFIG_${name}`, needs: home.needs.filter((need) => need !== flag) };
    })
    .slice(0, MOST_DRIVERS);
}

export const binding: Kind<string> = {
  subject: BINDINGS,
  noun: 'compatible',

  spellings: (query) => [query.replaceAll('"', '')],

  heading(name, [file], { reference }) {
    if (!file || !isCompatible(name)) return undefined;
    const line = findLine([file], (text) => text.startsWith('compatible:'))?.line ?? 1;
    return { summary: firstSentence(readBinding(file, reference).description), file, line };
  },

  async details(name, files, asking) {
    const [main, ...variants] = files.map((file) => ({ file, ...readBinding(file, asking.reference) }));
    if (!main) return {};
    const read = (await asking.board?.nodes()) ?? [];
    const nodes = typeof read === 'string' ? [] : read;
    const own = describeProperties(main, main.child ? PROPERTY_BYTES / 2 : PROPERTY_BYTES);
    const ofChild = main.child && describeProperties(main.child, PROPERTY_BYTES - jsonBytes(own.full));
    const example = exampleNode(name, main, nodes);
    const remarks = [
      typeof read === 'string' && read,
      main.missing.length > 0 && `It includes ${main.missing.join(', ')}, which could not be read.`,
      example.remark,
    ];
    return {
      on_bus: main.onBus,
      bus: main.buses,
      properties: own.full,
      more_properties: own.named,
      child_properties: ofChild?.full,
      more_child_properties: ofChild?.named,
      cells: main.cells,
      drivers: driversOf(name, asking),
      example: example.text,
      on_board: firstOf(
        nodes
          .filter((node) => stringsOf(node, 'compatible').includes(name))
          .map((node) => `${phandleOf(node)} (${statusOf(node)})`),
        10,
      ),
      variants: variants.map(({ file, onBus, properties }) => ({
        on_bus: onBus,
        file,
        required: properties.flatMap(({ name, required }) => (required && name !== 'compatible' ? name : [])),
      })),
      note: remarks.filter(Boolean).join(' '),
    };
  },
};
