/** A path such as `/orders/{order_id}`, in which a parameter is one whole segment. */
export class PathTemplate {
  readonly text: string;
  readonly parameters: readonly string[];
  /** The path without its parameters' names. In order of shape, fixed segments come before parameters. */
  readonly shape: string;
  readonly #segments: readonly { fixed: string; parameter: string | undefined }[];

  constructor(text: string) {
    this.text = text;
    this.#segments = text.split("/").map((fixed) => ({ fixed, parameter: /^\{(.+)\}$/.exec(fixed)?.[1] }));
    this.parameters = this.#segments.flatMap(({ parameter }) => parameter ?? []);
    this.shape = this.#segments.map(({ fixed, parameter }) => (parameter ? "\x7f" : fixed)).join("/");
  }

  /** The parameters, still percent-encoded, if the path fits. */
  match(segments: readonly string[]): Map<string, string> | undefined {
    if (segments.length !== this.#segments.length || !this.#fits(segments)) return undefined;
    const found = new Map<string, string>();
    this.#segments.forEach(({ parameter }, index) => {
      if (parameter) found.set(parameter, segments[index] ?? "");
    });
    return found;
  }

  #fits(segments: readonly string[]): boolean {
    return this.#segments.every(({ fixed, parameter }, index) =>
      parameter ? segments[index] : segments[index] === fixed,
    );
  }
}
