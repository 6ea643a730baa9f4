import { homedir } from 'node:os';
import { dirname, resolve } from 'node:path';
import { FormatError } from '../formats/format-error';
import { isObject, tryParseJson } from '../formats/json/value';
import { suggest } from '../formats/text/nearest';
import { clip, decodeConfig, decodeText } from '../formats/text/text';
import type { YamlNode } from '../formats/yaml/node';
import { parseYaml } from '../formats/yaml/parse';
import { Failure } from './failure';
import type { FailureCode } from './failure-codes';
import { readBytes } from './files';

interface Origin {
  /** Empty for a value that was given in a call. */
  file: string;
  /** The failure code for a mistake in this file. */
  code: FailureCode;
}

const NULLS = new Set(['', '~', 'null', 'Null', 'NULL']);

/**
 * A place in a YAML or JSON file, which may be absent. Each reader gives the wanted type, its
 * fallback when the value is absent, or a failure that names the file, line and key.
 */
export class Setting {
  private readonly node: YamlNode | undefined;

  constructor(
    private readonly origin: Origin,
    node?: YamlNode,
    readonly key = '',
    readonly line = node?.line ?? 1,
    /** True also for a key with no value, such as `host:`. */
    readonly isWritten = node !== undefined,
  ) {
    this.node = node?.kind === 'scalar' && node.plain && NULLS.has(node.text) ? undefined : node;
  }

  get file(): string {
    return this.origin.file;
  }

  /** Undefined when there is no value. */
  get kind(): YamlNode['kind'] | undefined {
    return this.node?.kind;
  }

  /** For values without a fallback: `setting.optional?.text()`. */
  get optional(): Setting | undefined {
    return this.node && this;
  }

  get(name: string): Setting {
    if (this.node && this.node.kind !== 'map') this.refuse('must be a map of "key: value" entries');
    const entry = this.node?.entries.get(name);
    const key = this.key ? `${this.key}.${name}` : name;
    return new Setting(this.origin, entry?.value, key, entry?.line ?? this.line);
  }

  entries(): [name: string, value: Setting][] {
    if (this.node && this.node.kind !== 'map') this.refuse('must be a map of "key: value" entries');
    return [...(this.node?.entries.keys() ?? [])].map((name) => [name, this.get(name)]);
  }

  items(): Setting[] {
    if (this.node && this.node.kind !== 'list') this.refuse('must be a list, such as [a, b]');
    return (this.node?.items ?? []).map(
      (item, index) => new Setting(this.origin, item, `${this.key}[${index}]`),
    );
  }

  /** Refuses any other key, since a misspelt one would be ignored silently. */
  withKeys(...names: string[]): this {
    const [name, stray] = this.entries().find(([key]) => !names.includes(key)) ?? [];
    if (name !== undefined) stray?.refuse(`is no known key. ${suggest(name, names)}`);
    return this;
  }

  text(fallback?: string): string {
    if (!this.node) return fallback ?? this.refuse('is missing; add it');
    return this.node.kind === 'scalar'
      ? this.node.text
      : this.refuse(`must be one value, not a ${this.node.kind}`);
  }

  texts(): string[] {
    return this.items().map((item) => item.text());
  }

  number({ fallback, min = -Infinity, max = Infinity, integer = false }: NumberRule = {}): number {
    if (!this.node && fallback !== undefined) return fallback;
    const text = this.text().trim();
    const value = text === '' ? Number.NaN : Number(text);
    if (!Number.isFinite(value) || (integer && !Number.isInteger(value))) {
      this.refuse(`must be a ${integer ? 'whole ' : ''}number, not "${clip(text, 40)}"`);
    }
    if (value < min) this.refuse(`must be at least ${min}`);
    return value > max ? this.refuse(`must be at most ${max}`) : value;
  }

  flag(fallback?: boolean): boolean {
    if (!this.node && fallback !== undefined) return fallback;
    if (/^(true|yes|on)$/i.test(this.text())) return true;
    return /^(false|no|off)$/i.test(this.text()) ? false : this.refuse('must be true or false');
  }

  choice<T extends string>(choices: readonly T[], fallback?: T): T {
    const text = this.text(fallback);
    const chosen = choices.find((choice) => choice.toLowerCase() === text.toLowerCase());
    return chosen ?? this.refuse(`must be one of ${choices.join(', ')}, not "${clip(text, 40)}"`);
  }

  /** As JSON. A number or a truth value stays text unless JSON spells it the same, so `1.10` and `007` are kept. */
  value(): unknown {
    if (this.node?.kind === 'list') return this.items().map((item) => item.value());
    if (this.node?.kind === 'map')
      return Object.fromEntries(this.entries().map(([key, item]) => [key, item.value()]));
    if (!this.node) return null;
    const parsed = this.node.plain ? tryParseJson(this.node.text) : undefined;
    return JSON.stringify(parsed) === this.node.text ? parsed : this.node.text;
  }

  /** Counts from the file's folder. */
  path(fallback?: string): string {
    return resolve(dirname(this.file), this.text(fallback).replace(/^~(?=$|[\\/])/, homedir));
  }

  refuse(reason: string): never {
    const { file, code } = this.origin;
    const subject = file ? `${file}:${this.line}: ${this.key || 'the file'}` : `Argument "${this.key}"`;
    const message = `${subject} ${reason}${/[.?]$/.test(reason) ? '' : '.'}`;
    throw new Failure(code, message, file ? { file, line: this.line } : {});
  }
}

interface NumberRule {
  fallback?: number;
  min?: number;
  max?: number;
  integer?: boolean;
}

const MAX_ARGUMENT_DEPTH = 8;

function nodeOf(value: unknown, depth = 0): YamlNode {
  const line = 1;
  if (depth > MAX_ARGUMENT_DEPTH) throw new Failure('INVALID_ARGUMENTS', 'An argument is nested too deeply.');
  if (Array.isArray(value))
    return { kind: 'list', line, items: value.map((item) => nodeOf(item, depth + 1)) };
  if (!isObject(value))
    return { kind: 'scalar', line, text: String(value), plain: typeof value !== 'string' };
  // Some clients send null for each key that a model has left out.
  const given = Object.entries(value).filter(([, item]) => item !== null);
  return {
    kind: 'map',
    line,
    entries: new Map(given.map(([key, item]) => [key, { line, value: nodeOf(item, depth + 1) }])),
  };
}

/** Lets a call's argument be read like a part of a file. */
export const settingOfArgument = (name: string, value: unknown): Setting =>
  new Setting({ file: '', code: 'INVALID_ARGUMENTS' }, nodeOf(value), name);

export const valueOfYaml = (text: string): unknown =>
  new Setting({ file: '', code: 'INVALID_ARGUMENTS' }, parseYaml(text)).value();

/** An absent file reads as an absent value. */
export function readYamlFile(file: string, code: FailureCode = 'YAML_INVALID'): Setting {
  const bytes = readBytes(file);
  const text = bytes && (code === 'CONFIG_INVALID' ? decodeConfig(bytes) : decodeText(bytes));
  try {
    return new Setting({ file, code }, text === undefined ? undefined : parseYaml(text));
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
    throw new Failure(code, `${file}:${error.line}: ${error.message}.`, { file, line: error.line });
  }
}

/** For files that only add detail: what an odd one cannot tell stays unknown. */
export function readYamlIfSound<T>(file: string, read: (content: Setting) => T): T | undefined {
  try {
    return read(readYamlFile(file));
  } catch (error) {
    if (error instanceof Failure) return undefined;
    throw error;
  }
}
