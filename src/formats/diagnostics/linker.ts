import { addPlace, type Finding, place, type ReaderFactory, type SourceLocation } from './finding';

const LINKER = /^(?:[A-Za-z]:)?[^:]*?\b(?:ld(?:\.bfd|\.gold|\.lld)?|lld)(?:\.exe)?: ?(?:error: )?/;
const UNDEFINED = /^(?:(.*?): )?(?:error: )?undefined reference to [`'‘](.+)['’]$|^undefined symbol: (.+)$/;
const MULTIPLE =
  /^(?:(.*?): )?multiple definition of [`'‘](.+?)['’](?:; (.*): first defined here)?$|^duplicate symbol: (.+)$/;
const OVERFLOW = /region [`'‘]([\w.-]+)['’]:? overflowed by (\d+) bytes/;
const IN_OBJECT = /^(.*?\.(?:o|obj)\)?):(?: in function [`'‘](.+)['’]:$)?/i;
const NOISE =
  /in function [`'‘]|previous definition here|will not fit in region|more undefined references|is not within region|overlaps section|^(NOTE|note|DWARF error):/;

/** Reads `[OBJECT:]FILE:LINE[:(SECTION)]`, or `FILE:(SECTION)` from code built without -g. */
function placesIn(text = ''): SourceLocation[] {
  const source = text.replace(/:\([^()]*\)$/, '').replace(/^.*?\.(?:o|obj)\)?(?::|$)/, '');
  const [, file, line] = /^(.+?)(?::(\d+))?$/.exec(source) ?? [];
  return file ? [place(file, line)] : [];
}

const SYMBOL_ERRORS = {
  link_undefined: [
    'undefined reference to',
    'Nothing that is linked defines it. Correct the name, or add its source file or library to the build.',
  ],
  link_multiple: [
    'multiple definition of',
    'Keep one definition: make the others static, or extern in a header.',
  ],
};

function symbolError(kind: keyof typeof SYMBOL_ERRORS, subject: string, places: SourceLocation[]): Finding {
  const [problem, hint] = SYMBOL_ERRORS[kind];
  return { severity: 'error', kind, message: `${problem} '${subject}'`, places, subject, hint };
}

function readLinkerText(text: string, fromLinker: boolean): Finding | undefined {
  const missing = text.includes('undefined ') ? UNDEFINED.exec(text) : null;
  if (missing) return symbolError('link_undefined', missing[2] ?? missing[3] ?? '', placesIn(missing[1]));
  const twice = /multiple definition|duplicate symbol/.test(text) ? MULTIPLE.exec(text) : null;
  if (twice)
    return symbolError('link_multiple', twice[2] ?? twice[4] ?? '', [
      ...placesIn(twice[1]),
      ...placesIn(twice[3]),
    ]);
  const [, region, bytes] = OVERFLOW.exec(text) ?? [];
  if (region) {
    return {
      severity: 'error',
      kind: 'region_overflow',
      message: `region '${region}' overflowed by ${bytes} bytes`,
      places: [],
      subject: region,
    };
  }
  if (!fromLinker || NOISE.test(text)) return undefined;
  const severity = /(^|: )warning: /.test(text) ? 'warning' : 'error';
  const [, file, line] = /^(.+?\.(?:lds?|cmd)):(\d+)/.exec(text) ?? [];
  return {
    severity,
    kind: severity === 'error' ? 'link' : 'link_warning',
    message: text.replace(/^warning: /, ''),
    places: file ? [place(file, line)] : [],
  };
}

/** GNU ld, gold and lld. */
export const linkerReader: ReaderFactory = (emit) => {
  let latest: Finding | undefined;
  /** GNU ld names the object and the function once, before all that is wrong in it. */
  let context: { object?: string; caller?: string } = {};
  return (line) => {
    if (line.startsWith('>>> ')) {
      const where = /^>>> (?:referenced by|defined at) (?:\S+ \((.+)\)|(.+))$/.exec(line);
      for (const at of where ? placesIn(where[1] ?? where[2]) : []) addPlace(latest?.places ?? [], at);
      return true;
    }
    const prefix = LINKER.exec(line)?.[0] ?? '';
    const text = line.slice(prefix.length);
    const [, object, caller] = prefix === '' ? [] : (IN_OBJECT.exec(text) ?? []);
    if (object) context = { object, caller };
    latest = readLinkerText(text, prefix !== '');
    if (latest?.kind === 'link_undefined') Object.assign(latest, context);
    if (latest) emit(latest);
    return latest !== undefined || prefix !== '' || /^collect2(\.exe)?: /.test(line);
  };
};
