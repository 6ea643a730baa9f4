import type { Finding } from '../../formats/diagnostics/finding';
import { showPlace } from '../../jobs/diagnosis/layout';
import { fileAndLine, type ImageBuild } from './image-build';
import type { Selector } from './kconfig-model';

/** Follows `select`s outward, to the option that someone has set. */
export function selectorChain(name: string, image: ImageBuild, seen: string[] = []): Selector[] {
  const selectors = image
    .kconfig()
    .activeSelectorsOf(name)
    .filter((each) => !each.isWeak && !seen.includes(each.name));
  const chains = selectors.map((selector) =>
    image.ownAssignment([selector.name])?.value === 'y' || seen.length > 5
      ? [selector]
      : [selector, ...selectorChain(selector.name, image, [...seen, name])],
  );
  return chains.find((chain) => image.ownAssignment([chain.at(-1)?.name ?? ''])) ?? chains[0] ?? [];
}

export function adviseSelected(name: string, image: ImageBuild): string | undefined {
  const chain = selectorChain(name, image);
  const [first] = chain;
  if (!first) return undefined;
  const own = image.ownAssignment([chain.at(-1)?.name ?? '']);
  const cause = own ? `, because of ${image.option(own.name)}=y at ${showPlace(own)}` : '';
  return `${image.option(first.name)} selects it (${showPlace(first)})${cause}. Turn that off, or remove this line.`;
}

/** Kconfig says nothing when a later line of one file takes a choice, or when sysbuild overrules the user. */
export function silentOverrides(findings: Finding[], image: ImageBuild): Finding[] {
  const assignments = image.assignments();
  return assignments.flatMap((own): Finding | [] => {
    const { name, value } = own;
    const last = assignments.findLast((other) => other.name === name);
    const final = image.values().get(name);
    const isTold = findings.some(({ subject }) => subject === name);
    if (!last || final === undefined || final === value || isTold || !image.isOwn(own)) return [];
    const warning = {
      severity: 'warning' as const,
      kind: 'kconfig_warning' as const,
      subject: name,
      places: [fileAndLine(own)],
    };
    const message = `${image.option(name)}=${value} has no effect: it is ${final || 'empty'}.`;
    if (last.file.endsWith('.config.sysbuild'))
      return {
        ...warning,
        message,
        hint: `Sysbuild sets it (${showPlace(last)}). Use its SB_CONFIG_ option in sysbuild.conf.`,
      };
    // A later fragment is meant to overrule an earlier one.
    const winner = last === own && value === 'y' && image.kconfig().winnerOfChoice(name);
    return winner && image.ownAssignment([winner])?.file === own.file
      ? { ...warning, message, problem: 'choice_lost' }
      : [];
  });
}
