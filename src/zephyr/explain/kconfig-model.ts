import {
  type DevicetreeNode,
  namesIn,
  referredNode,
  statusOf,
  stringsOf,
} from '../../formats/zephyr/devicetree';
import type { Assignment, Definition } from '../../formats/zephyr/kconfig';
import { isTrue, parseCondition, valueOfTerm } from '../../formats/zephyr/kconfig-condition';
import type { Located } from '../inspect/kconfig-tree';

/** A `select` or an `imply`, seen from the symbol that it turns on. */
export interface Selector {
  name: string;
  /** Its own condition, and the dependencies of its block. */
  conditions: string[];
  isWeak: boolean;
  file: string;
  line: number;
}

function append<T>(lists: Map<string, T[]>, key: string, item: T): void {
  if (!lists.get(key)?.push(item)) lists.set(key, [item]);
}

/** The symbols of one image. Where Kconfig failed and left no `.config`, their values are worked out as it would. */
export class KconfigModel {
  private readonly definitions = new Map<string, Located<Definition>[]>();
  private readonly selectors = new Map<string, Selector[]>();
  private readonly members = new Map<string, Located<Definition>[]>();
  private readonly workedOut = new Map<string, string | undefined>();
  private readonly enabledNodes: DevicetreeNode[];

  constructor(
    readonly all: Located<Definition>[],
    private readonly assignments: Assignment[],
    private readonly final: Map<string, string>,
    private readonly nodes: DevicetreeNode[],
    private readonly shields: string[],
  ) {
    this.enabledNodes = nodes.filter((node) => statusOf(node) === 'okay');
    for (const definition of all) {
      const { name, file, choice, dependencies, selects, implies } = definition;
      append(this.definitions, name, definition);
      if (choice) append(this.members, choice, definition);
      for (const clause of [...selects, ...implies]) {
        const conditions = [...dependencies, clause.condition];
        append(this.selectors, clause.value, {
          name,
          conditions,
          isWeak: implies.includes(clause),
          file,
          line: clause.line,
        });
      }
    }
  }

  get names(): string[] {
    return [...this.definitions.keys()].filter((name) => /^\w+$/.test(name));
  }

  definitionsOf(name: string): Located<Definition>[] {
    return this.definitions.get(name) ?? [];
  }

  selectorsOf(name: string): Selector[] {
    return this.selectors.get(name) ?? [];
  }

  /** Those that turn the symbol on in this build. */
  activeSelectorsOf(name: string): Selector[] {
    return this.selectorsOf(name).filter(
      (selector) => this.isOn(selector.name) && selector.conditions.every(this.holds),
    );
  }

  assignedValue(name: string): string | undefined {
    return this.assignments.findLast((assignment) => assignment.name === name)?.value;
  }

  /** The members of the choice that the symbol belongs to. */
  choiceOf(name: string): string[] {
    const choice = this.definitionsOf(name).find((definition) => definition.choice)?.choice ?? '';
    return (this.members.get(choice) ?? []).map((member) => member.name);
  }

  winnerOfChoice(name: string): string | undefined {
    return this.choiceOf(name).find(this.isOn);
  }

  readonly isOn = (name: string): boolean => this.lookup(name) === 'y';

  readonly holds = (condition: string): boolean => isTrue(parseCondition(condition), this.lookup);

  readonly lookup = (term: string): string | undefined => {
    if (term.startsWith('$')) return this.call(term);
    if (this.final.size > 0) return this.final.get(term);
    if (!this.workedOut.has(term)) {
      // A symbol that depends on itself is off while it is being worked out.
      this.workedOut.set(term, undefined);
      this.workedOut.set(term, this.workOut(term));
    }
    return this.workedOut.get(term);
  };

  /** The functions that ask whether a shield or a node is there. Undefined if a finer condition decides. */
  private call(term: string): string | undefined {
    const shield = /^\$\(shields_list_contains, *(.*)\)$/.exec(term)?.[1];
    if (shield) return this.shields.includes(shield) ? 'y' : 'n';
    const [, question = '', about, name = ''] =
      /^\$\((dt_(?:has_)?(compat|nodelabel|chosen)\w*), *(.*)\)$/.exec(term) ?? [];
    if (!about || /_(int|hex|path|num)/.test(question) || name.includes('$')) return undefined;
    const chosen = namesIn(this.nodes, '/chosen');
    // Compatibles and chosen names hold commas themselves, so an argument cannot be split off.
    const isNamed = (candidate: string): boolean => `${name},`.startsWith(`${candidate},`);
    const fits = (node: DevicetreeNode): boolean => {
      if (about === 'compat') return stringsOf(node, 'compatible').some(isNamed);
      if (about === 'chosen')
        return chosen.some(([key, target]) => isNamed(key) && referredNode([node], target));
      const compatible = question.endsWith('_compat') ? name.slice(name.indexOf(',') + 1).trim() : undefined;
      return node.labels.some(isNamed) && (!compatible || stringsOf(node, 'compatible').includes(compatible));
    };
    const nodes = /enabled|^dt_compat_/.test(question) ? this.enabledNodes : this.nodes;
    if (!nodes.some(fits)) return 'n';
    return /_(enabled|exists)|^dt_has_compat/.test(question) ? 'y' : undefined;
  }

  private workOut(name: string): string | undefined {
    // Conditions are evaluated only when needed, to avoid a circle: a SoC both selects its family and depends on it.
    const selectors = this.activeSelectorsOf(name);
    if (selectors.some(({ isWeak }) => !isWeak)) return 'y';
    const isActive = ({ dependencies }: Definition): boolean => dependencies.every(this.holds);
    const definitions = this.definitionsOf(name);
    if (name.startsWith('<')) return this.choose(name, definitions.filter(isActive));
    const active = definitions.filter((each) => (each.prompt || each.defaults.length > 0) && isActive(each));
    const choice = active.find((definition) => definition.choice && definition.prompt)?.choice;
    if (choice) return this.lookup(choice) === name ? 'y' : 'n';
    const assigned = active.some(({ prompt }) => prompt && this.holds(prompt))
      ? this.assignedValue(name)
      : undefined;
    if (assigned !== undefined) return assigned;
    if (selectors.length > 0 && definitions.some(isActive)) return 'y';
    const value = active
      .flatMap(({ defaults }) => defaults)
      .find(({ condition }) => this.holds(condition))?.value;
    if (value === undefined) return undefined;
    if (definitions.some(({ type }) => type === 'bool')) return this.holds(value) ? 'y' : 'n';
    return value.startsWith('$') ? undefined : valueOfTerm(value, this.lookup);
  }

  private choose(choice: string, active: Definition[]): string | undefined {
    const visible = (this.members.get(choice) ?? [])
      .filter(({ prompt, dependencies }) => prompt && [prompt, ...dependencies].every(this.holds))
      .map(({ name }) => name);
    const assigned = this.assignments.findLast(({ name, value }) => value === 'y' && visible.includes(name));
    const byDefault = active
      .flatMap(({ defaults }) => defaults)
      .find(({ value, condition }) => visible.includes(value) && this.holds(condition));
    return assigned?.name ?? byDefault?.value ?? visible[0];
  }
}
