// A real board's resolved devicetree, as simulation/resolve/describe.py writes it.

/** An entry of a property such as `gpios` or `pwms`, with connectors followed to the controller. */
export interface Link {
  property: string;
  controller: string;
  cells: Record<string, number>;
}

export interface RealNode {
  path: string;
  /** Its aliases, then its labels. */
  names?: string[];
  compatibles?: string[];
  /** `folder` is the one below `dts/bindings`. */
  binding?: { folder: string; isZephyrs: boolean };
  /** The buses that it controls, and those that it is on. */
  buses?: string[];
  onBuses?: string[];
  registers?: { address: number | null; size: number | null }[];
  properties?: Record<string, number | string | string[] | true>;
  links?: Link[];
  /** The channels that a sensor's driver mentions. */
  sensorChannels?: string[];
}

export interface RealBoard {
  target: string;
  chosen: Record<string, string>;
  /** The enabled nodes. */
  nodes: RealNode[];
  /** The names of `enum sensor_channel`, in its order. */
  sensorChannels: string[];
}

export function numberProperty(node: RealNode | undefined, property: string): number | undefined {
  const value = node?.properties?.[property];
  return typeof value === 'number' ? value : undefined;
}

/** In a name, as in Zephyr's macros, `-` and `_` are the same. */
export const plainName = (name: string): string => name.replaceAll('-', '_');

/** What a step may call the node: its aliases and labels, or else its own name. */
export function namesOf({ names, path }: RealNode): string[] {
  return [...new Set((names ?? [path.replace(/.*\/|@.*/g, '')]).map(plainName))];
}
