// Tells a build of a module's product from one of its manual or of a helper.
import { isCompiledSource, isMachineCode } from './image';
import type { BuildPlan, Products } from './systems/system';

interface Facts {
  /** The module's sources. */
  sources: string[];
  /** Whether a build of this very target has written the file. */
  hasBuilt(file: string): boolean;
}

/** The product is what the default target builds. Where C or C++ lies in the module, it is machine code. */
export function isProduct(
  { system, target }: BuildPlan,
  { made, seen = [], isPart }: Products,
  { sources, hasBuilt }: Facts,
): boolean {
  if (isPart) return false;
  const code = [...made, ...seen].filter(isMachineCode);
  // The config's author has said what the default is. Another target may merely name the same artifacts.
  if (system === 'declared') return target === 'default' || code.some(hasBuilt);
  if (system !== 'make' && system !== 'cmake') return true;
  return code.length > 0 || (target === 'default' && !sources.some(isCompiledSource));
}
