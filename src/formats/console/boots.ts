// Tells from a console's lines, and from a debugger if there is one, where each boot begins.

export const BANNER = '*** Booting ';
export const LOADER_STARTS = /Starting (?:Direct-XIP )?bootloader/;
/** What comes before the app: an ESP32's ROM, MCUboot's own banner, and its first line. */
const EARLY_MARKS = [/rst:0x[0-9a-f]+ \(/, /\*\*\* Booting MCUboot/, LOADER_STARTS];
/** What native_sim says as it leaves one boot for the next. */
export const REBOOT_NOTICE = /native_sim_reboot: Restarting|sys_arch_reboot called with type/;
const BOOT_MARK = new RegExp(
  [/\*\*\* Booting /, ...EARLY_MARKS, REBOOT_NOTICE].map(({ source }) => source).join('|'),
);

/** The line from its mark of a boot on. A prompt, or the old boot's last words, may stand before that. */
export function bootMarkIn(line: string): string | undefined {
  const found = BOOT_MARK.exec(line);
  return found ? line.slice(found.index) : undefined;
}

/** What has been seen of the current boot. */
interface Progress {
  earlyMarks: RegExp[];
  hasEntered?: boolean;
  /** The app's, as far as is known: a bootloader may print the same. */
  banner?: string;
}

/** One boot has several marks. A mark begins another boot only if this one is already past it. */
export class Boots {
  private boot: Progress = { earlyMarks: [] };
  private followsBanner = false;
  private seesEntries = false;

  /** Whether the core is known not to have come to the image in this boot, as while a bootloader runs. */
  get isBeforeEntry(): boolean {
    return this.seesEntries && !this.boot.hasEntered;
  }

  /** For a restart that is known for certain. */
  begin(): void {
    this.boot = { earlyMarks: [] };
  }

  /** The app runs, so a banner can only be a new boot's, even if this one's was never seen. */
  assumeBanner(): void {
    if (this.boot.earlyMarks.length === 0) this.boot.banner ??= '';
  }

  /** The core has come to the image's first instruction. Says whether that shows a restart. */
  enter(): boolean {
    const isNew = this.beginIf(this.boot.hasEntered === true);
    this.seesEntries = true;
    Object.assign(this.boot, { hasEntered: true, banner: undefined });
    return isNew;
  }

  /** Says whether this line shows a restart. */
  read(line: string): boolean {
    const mark = bootMarkIn(line);
    const { followsBanner } = this;
    if (line.trim() !== '' && !line.includes('*** Using '))
      this.followsBanner = mark?.startsWith(BANNER) === true;
    if (mark === undefined) return false;
    if (REBOOT_NOTICE.test(mark)) return this.beginIf(true);
    const { earlyMarks, hasEntered, banner } = this.boot;
    const early = EARLY_MARKS.find((pattern) => pattern.test(mark));
    if (!early) {
      // Two different banners in a row are those of a silent bootloader and its app.
      const isNew = this.beginIf(banner !== undefined && !(followsBanner && banner !== mark));
      this.boot.banner = mark;
      return isNew;
    }
    const wasLoadersBanner = early === LOADER_STARTS && followsBanner;
    const isPast = hasEntered === true || (banner !== undefined && !wasLoadersBanner);
    const isNew = this.beginIf(isPast || earlyMarks.includes(early));
    this.boot = { earlyMarks: [...this.boot.earlyMarks, early] };
    return isNew;
  }

  private beginIf(isNew: boolean): boolean {
    if (isNew) this.begin();
    return isNew;
  }
}
