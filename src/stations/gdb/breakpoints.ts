import type { Breakpoint } from '../parts/core';
import type { GdbLink } from './link';

export const PACKET_KINDS: Breakpoint['kind'][] = ['patch', 'code', 'write', 'read', 'access'];

export interface BreakpointEntry extends Breakpoint {
  onHit?: () => Promise<void>;
}

const packetFor = ({ kind, address, length }: Breakpoint): string =>
  `${PACKET_KINDS.indexOf(kind)},${address.toString(16)},${length.toString(16)}`;

const isInCode = ({ kind }: Breakpoint): boolean => kind === 'code' || kind === 'patch';

const isSame = (a: Breakpoint, b: Breakpoint): boolean =>
  a.address === b.address && (isInCode(a) ? isInCode(b) : a.kind === b.kind && a.length === b.length);

/** The one table of a core's breakpoints. Several users may want the same one, which the server gets once. */
export class BreakpointTable {
  /** Whether code was ever patched. A server may put it back only as the core resumes. */
  hasPatched = false;
  private entries: BreakpointEntry[] = [];

  constructor(private readonly link: GdbLink) {}

  get isEmpty(): boolean {
    return this.entries.length === 0;
  }

  at(pc: number): BreakpointEntry[] {
    return this.entries.filter((entry) => isInCode(entry) && entry.address === pc);
  }

  get watchpoints(): BreakpointEntry[] {
    return this.entries.filter((entry) => !isInCode(entry));
  }

  /** Undefined when the server refuses it. */
  async add(wanted: BreakpointEntry): Promise<BreakpointEntry | undefined> {
    const twin = this.entries.find((other) => isSame(other, wanted));
    if (!twin && (await this.link.request(`Z${packetFor(wanted)}`)) !== 'OK') return undefined;
    const entry = { ...(twin ?? wanted), onHit: wanted.onHit };
    this.entries.push(entry);
    this.hasPatched ||= entry.kind === 'patch';
    return entry;
  }

  async remove(entry: BreakpointEntry): Promise<void> {
    if (!this.entries.includes(entry)) return;
    this.entries = this.entries.filter((other) => other !== entry);
    if (!this.entries.some((other) => isSame(other, entry))) await this.link.request(`z${packetFor(entry)}`);
  }

  async removeAll(which: (entry: BreakpointEntry) => unknown = () => true): Promise<void> {
    for (const entry of this.entries.filter(which)) await this.remove(entry);
  }
}
