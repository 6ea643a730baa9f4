import { addText, type Finding, place, type ReaderFactory } from './finding';

const IN_FRAGMENT =
  /^(?:(\S.*?):(\d+): )?warning: (attempt to assign .*|ignoring malformed line .*|the value .* is invalid for .*|malformed string literal .*|\w+ \(defined at .*\) set more than once.*)$/;
const ABOUT_SYMBOL =
  /^(warning|error): (?:(?:the choice symbol|Deprecated symbol|Experimental symbol|the (?:int|hex) symbol|(?:user|default) value \S+ on the \w+ symbol) )?([A-Z0-9][A-Za-z0-9_]*) (?:\(defined at|is enabled)/;
const SCRIPT_ERROR = /kconfig\.py: (?:(.+?):(\d+): (?:error: )?)?(.*)$/;
const ABORT = 'error: Aborting due to Kconfig warnings';

/** Drops what sends the reader to Zephyr's own files and manual. */
function tidy(message: string): string {
  return message
    .replace(/ \(defined at [^)]*\)/g, '')
    .replace(/ See https?:.*$/, '')
    .replace(/ and\/or look up .*$/, '');
}

/** Zephyr's kconfig.py. Its messages wrap in mid-sentence and end at an empty line. */
export const kconfigReader: ReaderFactory = (emit) => {
  let wrapped: Finding | undefined;
  let warnings: Finding[] = [];

  const start = (level: string, message: string, rest: Partial<Finding>): Finding => {
    const severity = level === 'error' ? 'error' : 'warning';
    const finding: Finding = {
      severity,
      kind: severity === 'error' ? 'kconfig' : 'kconfig_warning',
      message,
      places: [],
      ...rest,
    };
    if (severity === 'warning') warnings = [...warnings.slice(-50), finding];
    emit(finding);
    return finding;
  };

  return (line) => {
    if (
      wrapped &&
      line !== '' &&
      !/^(warning: |error: |-- |\[\d|Configuration saved|No change to|CMake )/.test(line)
    ) {
      addText(wrapped, line);
      return true;
    }
    if (wrapped) wrapped.message = tidy(wrapped.message);
    wrapped = undefined;

    if (line === ABORT) {
      // A value that was not applied only warns; any other warning stops the build.
      const fatal = warnings.filter(
        ({ message }) =>
          !/was assigned the value|was selected \(set|^(Deprecated|Experimental) /.test(message),
      );
      for (const finding of fatal) Object.assign(finding, { severity: 'error', kind: 'kconfig' });
      return true;
    }
    const [, file, lineNumber, text] = IN_FRAGMENT.exec(line) ?? [];
    if (text) {
      const subject = /(?:undefined symbol|invalid for|assignment to) (\w+)/.exec(text)?.[1];
      start('warning', tidy(text), { places: file ? [place(file, lineNumber)] : [], subject });
      return true;
    }
    const [, level, symbol] = ABOUT_SYMBOL.exec(line) ?? [];
    if (level) wrapped = start(level, line.slice(level.length + 2), { subject: symbol });
    const broken = SCRIPT_ERROR.exec(line);
    if (broken) {
      const message = (broken[3] ?? '').replace(/ Check that environment variables.*$/, '');
      wrapped = start('error', message, { places: broken[1] ? [place(broken[1], broken[2])] : [] });
    }
    return wrapped !== undefined;
  };
};
