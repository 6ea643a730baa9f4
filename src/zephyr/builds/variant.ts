import type { BuildRequest } from './request';

/** Another way to build an app for a board, such as simulated or instrumented. */
export interface Variant {
  /** One lower-case word. It ends the name of the variant's folder. */
  name: string;
  /** The board to build for, in place of the one that was asked for. */
  board?: string;
  /** For CMake, after the caller's own arguments. */
  cmake?: string[];
  /** Stops once Kconfig and the devicetree are known. */
  configureOnly?: boolean;
}

/** A variant is built in `APP/build/BOARD.NAME`, so the plain build stays as it is. Variants can be combined. */
export function asVariant(request: BuildRequest, variant: Variant): BuildRequest {
  const { name, board = request.board, cmake = [], configureOnly = false } = variant;
  const { args } = request;
  return {
    ...request,
    board,
    dir: `${request.dir}.${name}`,
    isVariant: true,
    args: {
      ...args,
      west: configureOnly ? [...args.west, '--cmake-only'] : args.west,
      cmake: [...args.cmake, ...cmake],
      partial: args.partial || configureOnly,
    },
  };
}
