// What instruments/races prints. Its stacks are return addresses, innermost first.
import type { ReportFormat } from './report';

const RACE = /^RACE on (0x[0-9a-f]+): thread((?: 0x[0-9a-f]+)+) handler((?: 0x[0-9a-f]+)+)\.$/;

const addressesIn = (text: string): number[] => text.trim().split(' ').map(Number);

export const raceReport: ReportFormat = {
  announcement: RACE,
  read({ line }) {
    const [, address, thread = '', handler = ''] = RACE.exec(line) ?? [];
    return {
      cause: { kind: 'race', address: Number(address) },
      isFatal: true,
      accesses: { thread: addressesIn(thread), handler: addressesIn(handler) },
    };
  },
};
