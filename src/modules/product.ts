// Checks what a build tool says that it has made.
import { relative, sep } from 'node:path';
import { isCompiledSource } from '../formats/build-tools/source-kinds';
import type { Finding } from '../formats/diagnostics/finding';
import { hashFile } from '../jobs/building/hashes';
import type { BuildInputs } from '../jobs/building/inputs';
import type { BuildOutput } from '../jobs/building/output';
import { looksWrittenByHand } from '../jobs/building/outputs';
import { statFile } from '../jobs/building/walk';
import { isMachineCode } from './image';
import { ToolFailure } from './runner';
import type { BuildPlan, Products } from './systems/system';

interface Facts {
  /** The module's sources. */
  sources: string[];
  /** Whether a build of this very target has written the file. */
  hasBuilt(file: string): boolean;
}

/** The product is what the default target builds. Where the module has C or C++, it is machine code. */
export function isProduct(
  { system, target }: BuildPlan,
  { made, seen = [], isPart, hasCode }: Products,
  { sources, hasBuilt }: Facts,
): boolean {
  if (isPart) return false;
  const code = [...made, ...seen].filter(isMachineCode);
  // The config's author has said what the default is. Another target may merely name the same artifacts.
  if (system === 'declared') return target === 'default' || code.some(hasBuilt);
  if (system !== 'make' && system !== 'cmake') return true;
  return code.length > 0 || (target === 'default' && !hasCode && !sources.some(isCompiledSource));
}

/**
 * A pipe, a loop or an ignored status hides a compiler's failure from make. A linter may print errors
 * too, so they count only if a sub-make failed, or a program is still older than a source.
 */
export function refuseHiddenErrors(products: Products, output: BuildOutput, sources: string[]): Products {
  const isCompileError = ({ severity, kind }: Finding): boolean =>
    severity === 'error' && /^(compile|link)/.test(kind);
  if (!output.log.finish().some(isCompileError)) return products;
  const timeOf = (file: string): number => statFile(file)?.mtimeMs ?? 0;
  const editedMs = sources.reduce((latest, file) => Math.max(latest, timeOf(file)), 0);
  const programs = [...products.made, ...(products.seen ?? [])].filter(isMachineCode);
  if (output.subMakes.hasFailed || programs.some((file) => timeOf(file) < editedMs))
    throw new ToolFailure('The build hid an error, and ended with code 0', output);
  return products;
}

/** A rule may name a source as its target only to touch it, and a pattern for artifacts may match one. */
export async function withoutSources(
  made: string[],
  dir: string,
  { sources }: BuildInputs,
): Promise<string[]> {
  const outputs: string[] = [];
  for (const file of made) {
    const path = relative(dir, file).replaceAll(sep, '/');
    if (!looksWrittenByHand(dir, path) || (await hashFile(file))[0] !== sources.get(path)?.[0])
      outputs.push(file);
  }
  return outputs;
}
