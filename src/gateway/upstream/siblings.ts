/** The fixed text around a segment's parameters: `{id}.json` is `["", ".json"]`. */
type Segment = string[];

const PARAMETER = /\{[^{}]+\}/g;
/** Stands for a parameter's value, and equals no fixed text. */
const ANY_VALUE = "\0";

/**
 * Tells whether the values in a path make it another of the API's paths, as `export` does to `/orders/{id}` beside
 * `/orders/export`. A path that the template fits whatever its values, such as `/{kind}/{id}`, is no such rival.
 */
export function siblingTest(template: string, paths: readonly string[]): (filled: string) => boolean {
  const own = segmentsOf(template.replace(PARAMETER, ANY_VALUE));
  const rivals = paths
    .map((path) => segmentsOf(path).map((segment): Segment => segment.split(PARAMETER)))
    .filter((rival) => rival.length === own.length && !fits(rival, own, (text) => [text]));
  return (filled) => {
    const segments = segmentsOf(filled);
    return rivals.some((rival) => fits(rival, segments, (text, at) => (text === own[at] ? [text] : readings(text))));
  };
}

/** Routers differ in what they take for the same path, so this is as lenient as any: case, width and empty segments. */
function segmentsOf(path: string): string[] {
  const segments = path.replace(/[?#].*/s, "").split("/");
  return segments.filter(Boolean).map((segment) => decoded(segment).normalize("NFKC").toUpperCase().toLowerCase());
}

function decoded(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}

/** Some routers trim a segment, or take what follows a dot for a format. */
function readings(text: string): string[] {
  return [text, text.replace(/\.[^.]*$/, ""), text.replace(/\..*/s, "")].map((reading) => reading.trim());
}

function fits(pattern: Segment[], segments: string[], read: (text: string, at: number) => string[]): boolean {
  return pattern.every((pieces, at) => read(segments[at] ?? "", at).some((text) => matches(pieces, text)));
}

/** By hand, since a regular expression with several parameters would backtrack over a long value. */
function matches([first = "", ...rest]: Segment, text: string): boolean {
  const last = rest.pop();
  if (last === undefined) return text === first;
  let at = first.length;
  for (const piece of rest) {
    const found = text.indexOf(piece, at);
    if (found < 0) return false;
    at = found + piece.length;
  }
  return text.startsWith(first) && text.endsWith(last) && at <= text.length - last.length;
}
