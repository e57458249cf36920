/** Codes that a person types. Each character is equally likely. */
export function shortCode(alphabet: string, length: number): string {
  const fair = 256 - (256 % alphabet.length);
  let code = "";
  while (code.length < length) {
    const [byte = fair] = crypto.getRandomValues(new Uint8Array(1));
    if (byte < fair) code += alphabet[byte % alphabet.length];
  }
  return code;
}

/** RFC 8628 §6.1: no vowels, so no words, and about 34 bits. */
export function newUserCode(): string {
  return spellUserCode(shortCode("BCDFGHJKLMNPQRSTVWXZ", 8));
}

/** The usual spelling of a user code, however it was typed. */
export function spellUserCode(typed: string): string {
  const letters = typed
    .slice(0, 64)
    .normalize("NFKC")
    .toUpperCase()
    .replace(/[^A-Z0-9]/g, "");
  return `${letters.slice(0, 4)}-${letters.slice(4)}`;
}
