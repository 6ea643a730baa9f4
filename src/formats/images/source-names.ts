// The source files that the headers of DWARF's line tables (`.debug_line`) name.
import { FormatError } from '../format-error';
import { DwarfReader } from './dwarf-reader';

const CONTENT = { path: 1, folder: 2 };
const FORM = { string: 0x08, strp: 0x0e, udata: 0x0f, lineStrp: 0x1f };
const FIXED_SIZES: Record<number, number> = { 5: 2, 6: 4, 7: 8, 11: 1, 30: 16 };

export type Section = (name: string) => Buffer;

interface Entry {
  path: string;
  folder: number;
}

const under = (folder: string | undefined, path: string): string =>
  !folder || /^(\w:)?[\\/]/.test(path) ? path : `${folder}/${path}`;

function readValue(table: DwarfReader, form: number, section: Section): string | number {
  if (form === FORM.string) return table.text();
  if (form === FORM.udata) return table.leb();
  if (form === FORM.strp || form === FORM.lineStrp)
    return new DwarfReader(
      section(form === FORM.strp ? '.debug_str' : '.debug_line_str'),
      table.uint(4),
    ).text();
  const size = FIXED_SIZES[form];
  if (size === 1 || size === 2 || size === 4) return table.uint(size);
  if (size === undefined) throw new FormatError(`form ${form} in a line table is not supported`);
  table.at += size;
  return 0;
}

/** From version 5 on, a list of folders or files begins with the layout of its entries. */
function readEntries(table: DwarfReader, section: Section): Entry[] {
  const layout = Array.from({ length: table.uint(1) }, () => [table.leb(), table.leb()] as const);
  const entries: Entry[] = [];
  for (let left = table.leb(); left > 0 && layout.length > 0 && !table.done; left--) {
    const values = new Map(layout.map(([content, form]) => [content, readValue(table, form, section)]));
    entries.push({ path: String(values.get(CONTENT.path)), folder: Number(values.get(CONTENT.folder) ?? 0) });
  }
  return entries;
}

/** `table` stands at the header's list of folders. */
export function filesOfTable(table: DwarfReader, version: number, section: Section): string[] {
  if (version === 5) {
    const [workDir = '', ...others] = readEntries(table, section).map(({ path }) => path);
    const folders = [workDir, ...others.map((folder) => under(workDir, folder))];
    return readEntries(table, section).map(({ path, folder }) => under(folders[folder], path));
  }
  const [folders, files]: [string[], string[]] = [[''], []];
  for (let folder = table.text(); folder; folder = table.text()) folders.push(folder);
  for (let path = table.text(); path; path = table.text()) {
    const [folder] = [table.leb(), table.leb(), table.leb()];
    files.push(under(folders[folder], path));
  }
  return files;
}
