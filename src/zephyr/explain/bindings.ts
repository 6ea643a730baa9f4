import type { Binding } from '../../formats/zephyr/binding';
import { BINDINGS, isCompatible, readBinding } from '../reference/bindings';
import type { ImageBuild } from './image-build';

export const knownCompatibles = (image: ImageBuild): string[] =>
  image.reference().of(BINDINGS).names.filter(isCompatible);

const propertiesOf = ({ properties, child }: Binding): string[] => [
  ...properties.map(({ name }) => name),
  ...(child ? propertiesOf(child) : []),
];

/** The properties of a binding and of its child bindings. */
export const propertiesOfBinding = (file: string, image: ImageBuild): string[] =>
  propertiesOf(readBinding(file, image.reference()));
