import { encode } from "uqr";

/** Black on white by number in the 256-colour cube, which themes leave alone. */
const INK = "\x1b[38;5;16;48;5;231m";
const RESET = "\x1b[0m";
const QUIET_ZONE = 4;
/** Well within what a QR code holds, and more than a terminal has room for. */
const MAX_BYTES = 1000;

/** A QR code that is dark on light whatever the terminal's own colours. There is none if it would not fit. */
export function qrCode(text: string, columns: number): string[] {
  if (Buffer.byteLength(text) > MAX_BYTES) return [];
  const { data, size } = encode(text, { border: QUIET_ZONE });
  if (size > columns) return [];
  // A character is about twice as high as wide, so each holds two modules.
  return Array.from({ length: Math.ceil(size / 2) }, (_, line) => {
    const cells = (data[2 * line] ?? []).map((top, x) => " ▀▄█"[Number(top) + 2 * Number(!!data[2 * line + 1]?.[x])]);
    return INK + cells.join("") + RESET;
  });
}
