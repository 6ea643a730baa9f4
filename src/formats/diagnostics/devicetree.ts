import { addText, type Finding, place, type ReaderFactory } from './finding';

const ERROR = /^ *(?:devicetree error|devicetree\.\w+\.E?DTError): (.*)$/;
const DTC = /^(?:(.+?):(\d+)[\d.-]*: )?(Warning|ERROR) \(\w+\): (.*)$/;
const WARNING =
  /^(?:WARNING: )?(unit address and first address in 'reg'.*|node '.*' compatible '.*' has unknown vendor prefix.*|'.*' is marked as deprecated in 'properties:'.*)$/;

function separatePlace(finding: Finding): void {
  const [, file, line, column, text] = /^(.+?):(\d+) \(column (\d+)\): (.*)$/.exec(finding.message) ?? [];
  if (file && text) Object.assign(finding, { message: text, places: [place(file, line, column)] });
  // The file that these name is a scratch file, never the one to edit.
  finding.message = finding.message
    .replace(/<Node (\S+) in '[^']*'(?:, [^>]*)?>/g, '$1')
    .replace(/ in '?\S*(?:zephyr\.dts\.pre|empty_file\.c)(?::\d+)?'?/g, '');
}

/** Zephyr's devicetree scripts, and dtc. */
export const devicetreeReader: ReaderFactory = (emit) => {
  let wrapped: Finding | undefined;
  return (line) => {
    if (wrapped && line !== '' && !/^(CMake |-- |Call Stack|FATAL ERROR|ninja: )/.test(line)) {
      addText(wrapped, line);
      return true;
    }
    if (wrapped) separatePlace(wrapped);
    const message = ERROR.exec(line)?.[1];
    wrapped =
      message === undefined ? undefined : { severity: 'error', kind: 'devicetree', message, places: [] };
    if (wrapped) {
      emit(wrapped);
      return true;
    }
    const dtc = DTC.exec(line);
    const text = dtc?.[4] ?? WARNING.exec(line)?.[1];
    if (text === undefined) return false;
    const severity = dtc?.[3] === 'ERROR' ? 'error' : 'warning';
    emit({
      severity,
      kind: severity === 'error' ? 'devicetree' : 'devicetree_warning',
      message: text,
      places: [],
    });
    return true;
  };
};
