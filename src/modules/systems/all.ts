import { cargo } from './cargo';
import { cmake } from './cmake';
import { declared } from './declared';
import { docker } from './docker';
import { make } from './make';
import { npm } from './npm';
import { python } from './python';
import type { BuildPlan, BuildSystem } from './system';

export type SystemName = BuildPlan['system'];

/** In order of precedence: where a folder has several, the first with the target builds it. */
export const SYSTEMS: Record<SystemName, BuildSystem> = { declared, make, cmake, npm, cargo, python, docker };
