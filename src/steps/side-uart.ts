// A UART other than the console's.
import { Echoes } from '../formats/console/echo';
import { type Piece, Terminal, withPiece } from '../formats/console/terminal';

const HISTORY_LENGTH = 8192;

export class SideUart {
  /** The latest output, without echoes. */
  history = '';
  /** The last bytes that were sent to it, as long as no step has been met by what followed them. */
  unanswered = '';
  readonly terminal = new Terminal();
  readonly echoes = new Echoes();

  /** Gives the piece without any echo. */
  hear(piece: Piece): Piece {
    const heard = this.echoes.filter(piece);
    this.history = withPiece(this.history, heard).slice(-HISTORY_LENGTH);
    return heard;
  }
}
