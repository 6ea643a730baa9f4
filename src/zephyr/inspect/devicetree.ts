import { suggest } from '../../formats/text/nearest';
import { clip } from '../../formats/text/text';
import {
  aliasesOf,
  type DevicetreeNode,
  nameInPath,
  referredNode,
  statusOf,
  stringsOf,
} from '../../formats/zephyr/devicetree';
import { withNamedFlags } from '../../formats/zephyr/pin-flags';
import { readDevicetree } from '../../jobs/built/generated';
import { Failure } from '../../system/failure';
import { fitInAnswer } from '../../tool/budget';

/** C macros spell `-`, `,` and `@` as `_`. */
export const asToken = (name: string): string => name.toLowerCase().replace(/[-,.@+]/g, '_');

function matching(nodes: DevicetreeNode[], wanted: string): DevicetreeNode[] {
  const isWanted = (name: string): boolean => asToken(name) === asToken(wanted.replace(/^&/, ''));
  const aliased = aliasesOf(nodes).flatMap(
    ([name, target]) => (isWanted(name) && referredNode(nodes, target)) || [],
  );
  const direct = nodes.filter((node) =>
    [node.path, ...node.labels, ...stringsOf(node, 'compatible')].some(isWanted),
  );
  const found = [...new Set([...direct, ...aliased])];
  return found.length > 0 ? found : nodes.filter(({ path }) => isWanted(nameInPath(path)));
}

/** A flag is true and a lone text loses its quotes; anything else stays as devicetree writes it. */
function propertyValue(value: string): string | boolean {
  return value === '' || clip(/^"([^"]*)"$/.exec(value)?.[1] ?? value, 300);
}

export interface NodeReport {
  path: string;
  labels: string[];
  status: string;
  file?: string;
  line?: number;
  properties: Record<string, string | boolean>;
}

export function queryNodes(dtsFile: string, wanted: string): { found: NodeReport[]; total: number } {
  const nodes = readDevicetree(dtsFile);
  const matches = matching(nodes, wanted);
  if (matches.length === 0) {
    const names = [
      ...nodes.flatMap((node) => [...node.labels, ...stringsOf(node, 'compatible')]),
      ...aliasesOf(nodes).map(([name]) => name),
    ];
    throw new Failure(
      'NODE_NOT_FOUND',
      `This build has no devicetree node "${wanted}". ${suggest(wanted, names)}`,
    );
  }
  // The preprocessor's output still knows which file each line came from.
  const sources = readDevicetree(`${dtsFile}.pre`);
  const described = matches.map((node) => {
    const source = sources.find(({ path }) => path === node.path);
    return {
      path: node.path,
      labels: node.labels,
      status: statusOf(node),
      ...(source?.properties.get('status')?.place ?? source?.places[0]),
      properties: Object.fromEntries(
        [...node.properties].map(([name, { value }]) => [name, propertyValue(withNamedFlags(name, value))]),
      ),
    };
  });
  return {
    found: fitInAnswer(described, 0.5),
    total: matches.length,
  };
}
