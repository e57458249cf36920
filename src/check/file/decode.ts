export interface Decoded {
  /** Without a byte order mark. */
  text: string;
  encoding: "UTF-8" | "UTF-16LE" | "UTF-16BE" | "Windows-1252";
  hasMark: boolean;
  /** Whether the text is surely what its author saw, so that it may be saved again. */
  isCertain: boolean;
}

export function decode(bytes: Uint8Array): Decoded {
  const encoding = wideEncodingOf(bytes) ?? "UTF-8";
  const read = (label: string, fatal: boolean): string =>
    new TextDecoder(label, { fatal, ignoreBOM: true }).decode(bytes);
  const decoded = (text: string, isCertain: boolean): Decoded => ({
    text: text.replace(/^\ufeff/, ""),
    encoding,
    hasMark: text.startsWith("\ufeff"),
    isCertain,
  });
  try {
    return decoded(read(encoding, true), true);
  } catch {
    const lossy = read(encoding, false);
    // With some sound UTF-8 in it, it is a damaged file and not one in a code page.
    if (encoding !== "UTF-8" || /[^\p{ASCII}\ufffd]/u.test(lossy)) return decoded(lossy, false);
    // Without `stream`, some releases of Node read this as Latin-1, which has no curly quotes.
    const text = new TextDecoder("windows-1252").decode(bytes, { stream: true });
    // Runs of such letters are more likely another script, in another code page.
    return { text, encoding: "Windows-1252", hasMark: false, isCertain: !/[\xc0-\xff]{3}|[\x80-\x9f]/.test(text) };
  }
}

/** By the byte order mark, or else by the zero half of a first character that is ASCII (RFC 4627 §3). */
function wideEncodingOf([first, second]: Uint8Array): "UTF-16LE" | "UTF-16BE" | undefined {
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return "UTF-16LE";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return "UTF-16BE";
  return undefined;
}
