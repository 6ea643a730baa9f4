import type { Finding, ReaderFactory } from './finding';

/** Why twister ran nothing. The place of a `scenario` is its folder, and the subject its wrong key. */
export const twisterReader: ReaderFactory = (emit) => {
  let open: Finding | undefined;
  return (line) => {
    const detail = open && /^ - (.*?)\.(?: Path: .*)?$/.exec(line)?.[1];
    if (open && detail) Object.assign(open, { message: detail, subject: /'([\w-]+)'/.exec(detail)?.[1] });
    const [, folder, message] = /^ERROR +- (.+?): can't load \(skipping\): (.*)$/.exec(line) ?? [];
    open =
      folder && message
        ? { severity: 'error', kind: 'scenario', message, places: [{ file: folder }] }
        : undefined;
    if (open) emit(open);
    const board = /^ERROR +- platform_filter - (unrecognized platform.*)$/.exec(line)?.[1];
    const hint = 'list_boards with include_all has the targets.';
    if (board) emit({ severity: 'error', kind: 'board', message: board, places: [], hint });
    return Boolean(detail ?? open ?? board);
  };
};
