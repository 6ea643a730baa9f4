import { ANONYMOUS } from '../formats/access/token-list';
import type { Caller } from './context';

/** The caller's name, if a token proves it. A local caller's name is just USER, which anyone can set. */
export const provenName = ({ name, remote }: Omit<Caller, 'role'>): string | undefined =>
  remote && name !== ANONYMOUS ? name : undefined;
