/** Options of {@link checkFile} and {@link fixFile}. */
export interface CheckFileOptions {
  /** The host that serves the file, with its port if it has one. Under `localhost` it may be an `http:` origin. */
  domain?: string | undefined;
}
