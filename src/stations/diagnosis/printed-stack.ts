// The calls that led to a crash, from what its report prints.
import type { CallTrace, PrintedCrash } from '../../formats/console/report';
import { wordBytesOf } from '../../formats/images/elf';
import { architectureOf } from '../target/arch/all';
import { type CodeAddress, returningTo } from '../target/frames';
import type { Symbols } from '../target/symbols';

/** A scan of the stack also finds what earlier calls have left there. Each function's frame size tells which are live. */
function liveReturns(
  { sp, entries }: Required<CallTrace>,
  from: number,
  link: number | undefined,
  symbols: Symbols,
): number[] {
  const rules = architectureOf(symbols.elf.machine).stacks;
  const saved = new Map(entries.map(({ at, address }) => [at - wordBytesOf(symbols.elf), address]));
  const returns: number[] = [];
  for (let [within, top] = [from, sp]; rules && returns.length <= entries.length; ) {
    const rule = symbols.frameRule(within);
    if (rule && rule.register !== rules.sp) break;
    top += rule?.offset ?? 0;
    const offset = rule?.saved.get(rules.link);
    const address = offset !== undefined ? saved.get(top + offset) : returns.length === 0 && link;
    if (!address) break;
    returns.push(address);
    within = address - 1;
  }
  return returns;
}

/** Once a function has made a call, the link register points into itself. */
function linkedReturn(link: number | undefined, from: number, symbols: Symbols | undefined): number[] {
  const { stacks } = architectureOf(symbols?.elf.machine);
  const address = link && (stacks ? stacks.returnAddress(link) : link - (symbols ? 0 : link % 2));
  if (!address) return [];
  const [own, other] = [from, address - 1].map((at) => symbols?.functionNames(at)[0]);
  return !symbols || (other && other !== own) ? [address] : [];
}

/** The trace's first entry is taken for the PC if its frame leads on to the others. */
function withoutRegisters(trace: CallTrace | undefined, symbols: Symbols | undefined): CodeAddress[] {
  const pc = trace?.entries[0]?.address;
  const found = pc === undefined ? [] : printedAddresses({ pc, trace }, symbols);
  return found.length > 1 ? found : [];
}

export function printedAddresses(
  { pc, link, callers, trace }: Pick<PrintedCrash, 'pc' | 'link' | 'callers' | 'trace'>,
  symbols: Symbols | undefined,
): CodeAddress[] {
  if (pc === undefined) return withoutRegisters(trace, symbols);
  const origin = { registers: Array<number>(32).fill(0), pc, sp: 0, hasCalled: false };
  const wasRaised =
    symbols && architectureOf(symbols.elf.machine).faults?.raisedReason(origin, symbols) !== undefined;
  const fault = { address: pc, within: wasRaised ? pc - 1 : pc };
  if (callers) return [fault, ...callers.map((address) => ({ address, within: address }))];
  const { sp, entries = [] } = trace ?? {};
  const linked = linkedReturn(link, fault.within, symbols);
  if (sp !== undefined) {
    const live = symbols ? liveReturns({ sp, entries }, fault.within, link, symbols) : [];
    return [fault, ...(live.length > 0 ? live : linked).map(returningTo)];
  }
  // A trace by frame pointers begins with the two registers.
  const outer = entries
    .map(({ address }) => address)
    .filter((address, index) => index > 2 || (address !== pc && address !== link));
  return [fault, ...[...linked, ...outer].map(returningTo)];
}
