/** The text of some bytes, or undefined where the charset is not named or not known. */
export function decodeCharset(bytes: Uint8Array, charset: string | undefined): string | undefined {
  if (charset === undefined) return undefined;
  try {
    return restoreWindows1252(new TextDecoder(charset).decode(bytes));
  } catch {
    return undefined;
  }
}

// Node 20 decodes windows-1252 as Latin-1 unless it is streaming, which turns curly quotes into control characters.
const streamingDecoder = new TextDecoder("windows-1252");

export function restoreWindows1252(text: string): string {
  return text.replace(/[\x80-\x9f]+/g, (run) => streamingDecoder.decode(Buffer.from(run, "latin1"), { stream: true }));
}
