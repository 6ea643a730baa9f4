import type { Finding, SourceLocation, Wording } from '../../formats/diagnostics/finding';
import { clip } from '../../formats/text/text';
import { fitInAnswer } from '../../tool/budget';
import { isUserFile, type SourceFolders, showPlace, userPlace } from './layout';

/** A finding's kind, or one that only a look at the disk can tell. */
export type DiagnosticKind =
  | Finding['kind']
  | 'device_ordinal'
  | 'device_ordinal_link'
  | 'path'
  | 'storage'
  | 'not_simulated'
  | 'simulation';

/** A finding once it has been put into its final words. */
export type Explained = Wording & Pick<Finding, 'severity' | 'image'> & { kind: DiagnosticKind };

export interface Diagnostic extends Partial<SourceLocation> {
  severity: Finding['severity'];
  kind: DiagnosticKind;
  message: string;
  hint?: string;
  /** Where the tool itself pointed, if that was not the user's file. */
  origin?: string;
  /** The sysbuild image, if that is not the app's. */
  image?: string;
}

export type Diagnostics = {
  diagnostics: Diagnostic[];
  diagnostics_omitted?: number;
};

const DIAGNOSTICS_SHARE = 0.16;

function toDiagnostic(
  { severity, kind, message, hint, places, image }: Explained,
  folders: SourceFolders,
): Diagnostic {
  const at = userPlace(places, folders);
  const first = userPlace(places.slice(0, 1), folders);
  return {
    severity,
    kind,
    message: clip(message, kind === 'unknown' ? 1000 : 400),
    ...at,
    hint: hint && clip(hint, 600),
    origin: first && first.file !== at?.file ? showPlace(first) : undefined,
    image,
  };
}

/** The result's fields: each at the user's own line, one for each line, and only as many as a model should read. */
export function toDiagnostics(findings: Explained[], folders: SourceFolders): Diagnostics {
  const seen = new Set<string>();
  const isWarningAbroad = ({ severity, file }: Diagnostic): number =>
    Number(severity === 'warning' && !(file && isUserFile(file, folders)));
  const all = findings
    .map((finding) => toDiagnostic(finding, folders))
    .filter(({ severity, kind, message, file, line }) => {
      // One mistake gives many errors on its line, and warnings besides. Each missing symbol is its own.
      const where = `${file}:${line}`;
      if (seen.has(where) || seen.has(where + message)) return false;
      return seen.add(severity === 'error' && line && kind !== 'link_undefined' ? where : where + message);
    })
    .sort((a, b) => isWarningAbroad(a) - isWarningAbroad(b));
  const diagnostics = fitInAnswer(all, DIAGNOSTICS_SHARE);
  return { diagnostics, diagnostics_omitted: all.length - diagnostics.length || undefined };
}

/** A failure's `error`: what failed, and its first diagnostic. */
export function describeFailure(what: string, [first]: Diagnostic[]): string {
  if (!first) return `${what}. See build_log.`;
  const where = first.file ? `${showPlace({ file: first.file, line: first.line })}: ` : '';
  return `${what}: ${where}${clip(first.message.replaceAll('\n', ' '), 160).replace(/\.$/, '')}. See diagnostics.`;
}
