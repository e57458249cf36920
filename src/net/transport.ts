/** A request to a peer. Its body is in memory, so that it can be sent again. */
export interface SendInit {
  method: string;
  headers: Record<string, string>;
  body?: string | undefined;
  redirect: "manual";
  signal: AbortSignal;
}

/** Sends one request and follows no redirect. */
export type Send = (url: string, init: SendInit) => Promise<Response>;

/** A GET whose answer is wanted whole. */
export interface Read {
  url: URL;
  headers: Record<string, string>;
  maxBytes: number;
  signal: AbortSignal;
}

/** An answer, with its body decompressed. */
export interface Whole {
  status: number;
  headers: Headers;
  bytes: Uint8Array<ArrayBuffer>;
}

export interface Transport {
  send: Send;
  /** A cheaper way for a plain read, behind the same guard. It gives `undefined` for an answer that is too large. */
  read?: (read: Read) => Promise<Whole | undefined>;
  close(): Promise<void>;
}
