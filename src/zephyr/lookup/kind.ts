import type { JsonObject } from '../../formats/json/value';
import type { DevicetreeNode } from '../../formats/zephyr/devicetree';
import type { ToolContext } from '../../tool/context';
import type { BoardTarget } from '../reference/board-devicetree';
import type { NameKind, Reference } from '../reference/reference';

export interface Heading {
  summary: string;
  file: string;
  line: number;
}

/** What a call has at hand. */
export interface Asking {
  reference: Reference;
  context: ToolContext;
  workspacePath: string | undefined;
  /** The board that the call named. Its nodes are a sentence if they could not be read. */
  board?: BoardTarget & { nodes(): Promise<DevicetreeNode[] | string> };
}

/** How one kind of name is found and shown. `sources` has an item for each file that defines the name. */
export interface Kind<Source = unknown> {
  subject: NameKind<Source>;
  noun: string;
  /** The names that a query may mean without being misspelt. */
  spellings(query: string, names: () => string[]): string[];
  /** For a query that holds one of the names and yet is not valid: that name, and what is wrong. */
  correct?(query: string, asking: Asking): Promise<{ name: string; remark: string } | undefined>;
  /** Undefined if the name is not defined. */
  heading(name: string, sources: Source[], asking: Asking): Heading | undefined;
  details(name: string, sources: Source[], asking: Asking, query: string): JsonObject | Promise<JsonObject>;
}
