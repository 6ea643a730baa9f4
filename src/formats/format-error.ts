/** Input that a parser refuses. The caller knows the file, and adds it. */
export class FormatError extends Error {
  constructor(
    message: string,
    readonly line?: number,
  ) {
    super(message);
  }
}
