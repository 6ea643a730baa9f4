"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.Boots = exports.REBOOT_NOTICE = exports.LOADER_STARTS = exports.BANNER = void 0;
exports.bootMarkIn = bootMarkIn;
exports.BANNER = '*** Booting ';
exports.LOADER_STARTS = /Starting (?:Direct-XIP )?bootloader/;
const EARLY_MARKS = [/rst:0x[0-9a-f]+ \(/, /\*\*\* Booting MCUboot/, exports.LOADER_STARTS];
exports.REBOOT_NOTICE = /native_sim_reboot: Restarting|sys_arch_reboot called with type/;
const BOOT_MARK = new RegExp([/\*\*\* Booting /, ...EARLY_MARKS, exports.REBOOT_NOTICE].map(({ source }) => source).join('|'));
function bootMarkIn(line) {
    const found = BOOT_MARK.exec(line);
    return found ? line.slice(found.index) : undefined;
}
class Boots {
    boot = { earlyMarks: [] };
    followsBanner = false;
    seesEntries = false;
    get isBeforeEntry() {
        return this.seesEntries && !this.boot.hasEntered;
    }
    begin() {
        this.boot = { earlyMarks: [] };
    }
    assumeBanner() {
        if (this.boot.earlyMarks.length === 0)
            this.boot.banner ??= '';
    }
    enter() {
        const isNew = this.beginIf(this.boot.hasEntered === true);
        this.seesEntries = true;
        Object.assign(this.boot, { hasEntered: true, banner: undefined });
        return isNew;
    }
    read(line) {
        const mark = bootMarkIn(line);
        const { followsBanner } = this;
        if (line.trim() !== '' && !line.includes('*** Using '))
            this.followsBanner = mark?.startsWith(exports.BANNER) === true;
        if (mark === undefined)
            return false;
        if (exports.REBOOT_NOTICE.test(mark))
            return this.beginIf(true);
        const { earlyMarks, hasEntered, banner } = this.boot;
        const early = EARLY_MARKS.find((pattern) => pattern.test(mark));
        if (!early) {
            const isNew = this.beginIf(banner !== undefined && !(followsBanner && banner !== mark));
            this.boot.banner = mark;
            return isNew;
        }
        const wasLoadersBanner = early === exports.LOADER_STARTS && followsBanner;
        const isPast = hasEntered === true || (banner !== undefined && !wasLoadersBanner);
        const isNew = this.beginIf(isPast || earlyMarks.includes(early));
        this.boot = { earlyMarks: [...this.boot.earlyMarks, early] };
        return isNew;
    }
    beginIf(isNew) {
        if (isNew)
            this.begin();
        return isNew;
    }
}
exports.Boots = Boots;
