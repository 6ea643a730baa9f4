import type { MeasureName } from '../tools';
import { coverage } from './coverage/measure';
import type { Measure } from './measure';

export const MEASURES: Record<MeasureName, Measure> = { coverage };
