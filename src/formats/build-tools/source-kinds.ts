/** C or C++, and no header. */
export const isCSource = (file: string): boolean => /\.(c|cc|cpp|cxx)$/.test(file);

/** Assembly too. */
export const isCompiledSource = (file: string): boolean => /\.(c|cc|cpp|cxx|s)$/i.test(file);
