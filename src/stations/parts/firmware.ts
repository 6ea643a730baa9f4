import type { Elf } from '../../formats/images/elf';
import type { Segment } from '../../formats/images/segments';
import type { FlashedImage } from '../target-record';

/** An image that has been read and found whole. */
export interface Image extends FlashedImage {
  format: 'elf' | 'hex' | 'bin' | 'program';
  bytes: Buffer;
  segments: Segment[];
  /** False for a .bin of which nothing says where it goes. */
  isPlaced: boolean;
  /** The image's own ELF, or the one it was made from. */
  elf: Elf | undefined;
}

/** All that one flash puts on a target. */
export interface Firmware {
  /** The application, whose symbols describe the target. */
  main: Image;
  /** It and those that go with it, such as a bootloader, in the order of flashing. */
  images: Image[];
}
