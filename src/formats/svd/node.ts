// An element of an SVD file, with what it takes from the one that it is derived from.
import { FormatError } from '../format-error';
import { attributeOf, type XmlElement } from './xml-tree';

const MAX_DERIVATIONS = 16;
const MAX_DIM = 65_536;
/** These only group their children, and are no part of a name. */
const GROUPS = ['peripherals', 'registers', 'fields'];

/** Decimal, `0x…`, or binary as `#…` or `0b…`. */
export const svdNumber = (text: string): number =>
  Number(text.replace(/^\+/, '').replace(/^#/, '0b') || Number.NaN);

/** The names that `dimIndex` gives: `0-3`, `A-D` or `RX,TX`. */
function indexName(list: string | undefined, index: number): string {
  const [, number, letter] = /^(?:(\d+)-\d+|([A-Z])-[A-Z])$/.exec(list ?? '') ?? [];
  if (number) return String(Number(number) + index);
  if (letter) return String.fromCharCode(letter.charCodeAt(0) + index);
  return list?.split(',')[index]?.trim() ?? String(index);
}

export class SvdNode {
  private ownMembers: SvdNode[] | undefined;
  private found: { base: SvdNode | undefined } | undefined;

  constructor(
    private readonly element: XmlElement,
    private readonly parent?: SvdNode,
  ) {}

  get tag(): string {
    return this.element.tag;
  }

  get name(): string {
    return this.ownText('name') ?? '';
  }

  text(tag: string): string | undefined {
    for (const node of this.lineage()) {
      const text = node.ownText(tag);
      if (text !== undefined) return text;
    }
    return undefined;
  }

  /** For a property such as `size`, which holds for everything inside the element that sets it. */
  inherited(tag: string): string | undefined {
    return this.text(tag) ?? this.parent?.inherited(tag);
  }

  number(tag: string): number {
    const value = svdNumber(this.text(tag) ?? '');
    if (Number.isSafeInteger(value) && value >= 0) return value;
    throw new FormatError(`the ${this.tag} ${this.name} has no valid <${tag}>`);
  }

  /** Its own, and those of its base that it does not replace. */
  members(...tags: string[]): SvdNode[] {
    const found: SvdNode[] = [];
    for (const node of this.lineage()) {
      const replaced = new Set(found.map(({ name }) => name));
      found.push(...node.children().filter(({ tag, name }) => tags.includes(tag) && !replaced.has(name)));
    }
    return found;
  }

  /** One for a plain element, and one for each index of an array. */
  instances(): { name: string; offset: number }[] {
    if (!this.name.includes('%s')) return [{ name: this.name, offset: 0 }];
    const [length, step, list] = [this.number('dim'), this.number('dimIncrement'), this.text('dimIndex')];
    if (length > MAX_DIM) throw new FormatError(`the array ${this.name} has ${length} elements`);
    return Array.from({ length }, (_, index) => ({
      name: this.name.split('%s').join(indexName(list, index)),
      offset: index * step,
    }));
  }

  private ownText(tag: string): string | undefined {
    return this.element.children.find((child) => child.tag === tag)?.text.trim();
  }

  private children(): SvdNode[] {
    this.ownMembers ??= this.element.children
      .flatMap((child) => (GROUPS.includes(child.tag) ? child.children : [child]))
      .filter((child) => child.children.length > 0 || child.attributes)
      .map((child) => new SvdNode(child, this));
    return this.ownMembers;
  }

  private lineage(): SvdNode[] {
    const nodes: SvdNode[] = [];
    for (let node: SvdNode | undefined = this; node; node = node.base())
      if (nodes.push(node) > MAX_DERIVATIONS) throw new FormatError(`${this.name} is derived from itself`);
    return nodes;
  }

  private base(): SvdNode | undefined {
    if (this.found) return this.found.base;
    const path = attributeOf(this.element, 'derivedFrom');
    let base: SvdNode | undefined;
    for (let scope = this.parent; path && scope && !base; scope = scope.parent)
      base = scope.find(path.split('.'), this);
    // A register's missing base may say that reading it is unsafe, so that is an error. Missing value names are harmless.
    if (path && !base && this.tag !== 'enumeratedValues')
      throw new FormatError(`${this.name} is derived from ${path}, which does not exist`);
    this.found = { base };
    return base;
  }

  /** The nearest element inside this one that has this path, and is of the same kind as `seeker`. */
  private find([first, ...rest]: string[], seeker: SvdNode): SvdNode | undefined {
    const others = this.children().filter((child) => child !== seeker);
    for (const child of others.filter(({ name }) => name === first)) {
      const found = rest.length > 0 ? child.find(rest, seeker) : child;
      if (found?.tag === seeker.tag) return found;
    }
    // A set of values is often named without the field that has it.
    for (const child of seeker.tag === 'enumeratedValues' ? others : []) {
      const found = child.find([first ?? '', ...rest], seeker);
      if (found) return found;
    }
    return undefined;
  }
}
