import type { BuildRequest } from './request';

/**
 * Another way to build an app for a board, such as simulated or instrumented. It is built in `APP/build/BOARD.NAME`,
 * so the plain build stays as it is. `cmake` follows the caller's own arguments. Variants can be combined.
 */
export const asVariant = (request: BuildRequest, name: string, cmake: string[] = []): BuildRequest => ({
  ...request,
  dir: `${request.dir}.${name}`,
  isVariant: true,
  args: { ...request.args, cmake: [...request.args.cmake, ...cmake] },
});
