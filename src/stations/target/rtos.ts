import type { Symbols } from './symbols';

/** A radio's driver misses its deadlines while the core is halted, and Bluetooth's controller then asserts. */
const RADIO_OPTIONS = ['BT', 'IEEE802154', 'WIFI', 'LORA', 'MPSL', 'ESB'];

/** Whether the core may be halted while its firmware is being judged. The station's `halt_to_watch` overrules the image. */
export const mayHaltToWatch = (configured: boolean | undefined, symbols: Symbols | undefined): boolean =>
  configured ?? !RADIO_OPTIONS.some((option) => symbols?.find(`CONFIG_${option}`));
