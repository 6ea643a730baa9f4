import { type MiTuple, tupleOf, tuplesOf } from '../../../formats/gdb/mi';
import type { Gdb } from '../../parts/debuggee';

export const listBreakpoints = async (gdb: Gdb): Promise<MiTuple[]> =>
  tuplesOf(tupleOf((await gdb.send('-break-list')).BreakpointTable).body);
