import type { JsonObject } from '../formats/json/value';
import type { Failure } from '../system/failure';
import type { Caller, ToolContext } from './context';
import type { ArgumentsOf, Parameters } from './parameter';

/**
 * What a call can do, mildest first:
 * `read` changes nothing and touches no hardware, `probe` looks at hardware,
 * `change` adds or alters something, `destroy` removes or overwrites.
 */
export type Access = 'read' | 'probe' | 'change' | 'destroy';

/** The one declaration from which a tool's schema, validation, flags and reference page follow. */
export interface Tool<P extends Parameters = Parameters> {
  name: string;
  title: string;
  /** Tells a model when to use the tool. */
  description: string;
  access: Access;
  /** Accepted in calls, but not listed. */
  aliases?: string[];
  parameters: P;
  /** Calls on one connection that name the same lane take effect in order of arrival. */
  lane?(args: ArgumentsOf<P>): string;
  /** Told of a call that the caller's role does not allow. */
  onForbidden?(args: ArgumentsOf<P>, context: ToolContext, refusal: Failure): Promise<unknown>;
  /**
   * Returns the result's fields, or throws a Failure. Loads its code with `import()`, to keep start-up quick.
   * `given` are the arguments as they came, without defaults.
   */
  run(args: ArgumentsOf<P>, context: ToolContext, given: JsonObject): object | Promise<object>;
}

export function tool<P extends Parameters>(declaration: Tool<P>): Tool {
  return declaration;
}

export const isReadOnly = ({ access }: Tool): boolean => access === 'read' || access === 'probe';

export const mayCall = ({ role }: Caller, { access }: Tool): boolean =>
  role === 'operate' || access === 'read';
