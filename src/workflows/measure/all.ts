import type { MeasureName } from '../tools';
import { coverage } from './coverage/measure';
import type { Measure } from './measure';
import { heap, stacks } from './memory';

export const MEASURES: Record<MeasureName, Measure> = { coverage, stacks, heap };
