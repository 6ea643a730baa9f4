export interface MakefileOutline {
  /** The targets that are written out, in order. */
  targets: string[];
  /** Whether variables, patterns or includes may give it others. */
  isOpen: boolean;
}

/** Reads rule heads without running make, which would run the file's `$(shell …)` calls. */
export function outlineMakefile(text: string): MakefileOutline {
  const targets = new Set<string>();
  let isOpen = false;
  let defineDepth = 0;
  for (const whole of text.replace(/\\\r?\n/g, ' ').split(/\r?\n/)) {
    const line = whole.startsWith('\t') ? '' : whole.replace(/#.*/, '').trim();
    if (/^((export|override)\s+)?define\s/.test(line)) defineDepth++;
    if (/^endef\b/.test(line)) defineDepth--;
    if (defineDepth > 0) continue;
    isOpen ||= /^([-s]?include\s|\$[({])/.test(line);
    const [, head = '', rest = ''] = /^([^:=]+):(?!:*=)(.*)$/.exec(line) ?? [];
    const names = head.trim() === '.PHONY' ? rest : head;
    isOpen ||= /[$%]/.test(names);
    if (names.includes('$') && /\$[({][\w-]+\s/.test(names)) continue;
    for (const name of names.split(/\s+/)) if (/^\w[\w.+@/-]*$/.test(name)) targets.add(name);
  }
  return { targets: [...targets], isOpen };
}

interface Rule {
  prerequisites: string[];
  hasRecipe: boolean;
  isPhony: boolean;
}

function readRules(database: string): Map<string, Rule> {
  const rules = new Map<string, Rule>();
  for (const block of database.slice(database.lastIndexOf('\n# Implicit Rules') + 1).split('\n\n')) {
    const head = block.split('\n').findLast((line) => /^[^#\s][^=]*$/.test(line)) ?? '';
    const [, target, rest = ''] = /^(.+?)::?(?: (.*))?$/.exec(head) ?? [];
    if (target === undefined) continue;
    const earlier = rules.get(target);
    rules.set(target, {
      prerequisites: [
        ...(earlier?.prerequisites ?? []),
        ...rest.split(' ').filter((name) => name && name !== '|'),
      ],
      hasRecipe: earlier?.hasRecipe || block.includes('\n#  recipe to execute'),
      isPhony: block.includes('\n#  Phony target'),
    });
  }
  return rules;
}

/**
 * The files that make builds on the way to `goal`, or to its default goal, and those that it only
 * reads there. `named` is what any rule names. From the output of `make -p`.
 */
export function filesFor(
  database: string,
  goal: string | undefined,
  exists: (file: string) => boolean,
): { made: string[]; read: string[]; makefiles: string[]; named: string[] } {
  const rules = readRules(database);
  const patterns = [...rules].filter(([target, { hasRecipe }]) => hasRecipe && target.includes('%'));
  const sourcesByPattern = (file: string): string[] =>
    patterns.flatMap(([target, { prerequisites }]) => {
      const [prefix = '', suffix = ''] = target.split('%');
      if (!file.startsWith(prefix) || !file.endsWith(suffix)) return [];
      const stem = file.slice(prefix.length, file.length - suffix.length);
      const sources = prerequisites
        .filter((name) => name.includes('%'))
        .map((name) => name.split('%').join(stem));
      return sources.filter(exists);
    });

  const [made, read]: [string[], string[]] = [[], []];
  // The .d files among the makefiles are the compiler's work.
  const listed = /^MAKEFILE_LIST :?= (.*)/m.exec(database)?.[1]?.split(' ') ?? [];
  const makefiles = listed.filter((name) => name && !/\.d(ep)?$/.test(name));
  const reached = new Set([goal ?? [...database.matchAll(/^\.DEFAULT_GOAL :?= (\S+)/gm)].at(-1)?.[1] ?? '']);
  for (const name of reached) {
    const { prerequisites = [], hasRecipe = false, isPhony = false } = rules.get(name) ?? {};
    const implied = hasRecipe || isPhony ? [] : sourcesByPattern(name);
    const isMade = hasRecipe || implied.length > 0;
    if (!isPhony && (isMade || prerequisites.length === 0) && exists(name)) (isMade ? made : read).push(name);
    for (const next of [...prerequisites, ...implied]) reached.add(next);
  }
  return { made, read, makefiles, named: [...rules.keys()] };
}
