// The lines that a diff without context has added or changed.

const HUNK = /^@@ -\S+ \+(\d+)(?:,(\d+))? @@/gm;

/** `diff` is that of one file. A deletion changes no line that is still there. */
export function addedLines(diff: string): Set<number> {
  const hunks = [...diff.matchAll(HUNK)];
  return new Set(
    hunks.flatMap(([, first, count = '1']) =>
      Array.from({ length: Number(count) }, (_, index) => Number(first) + index),
    ),
  );
}
