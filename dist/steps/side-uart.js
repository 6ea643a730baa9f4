"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.SideUart = void 0;
const echo_1 = require("../formats/console/echo");
const terminal_1 = require("../formats/console/terminal");
const HISTORY_LENGTH = 8192;
class SideUart {
    history = '';
    unanswered = '';
    terminal = new terminal_1.Terminal();
    echoes = new echo_1.Echoes();
    hear(piece) {
        const heard = this.echoes.filter(piece);
        this.history = (0, terminal_1.withPiece)(this.history, heard).slice(-HISTORY_LENGTH);
        return heard;
    }
}
exports.SideUart = SideUart;
