/** A request to a peer. Its body is in memory, so that it can be sent again. */
export interface Outgoing {
  method: string;
  headers: Record<string, string>;
  body?: string | undefined;
  redirect: "manual";
  signal: AbortSignal;
}

/** Sends one request and follows no redirect. */
export type Send = (url: string, init: Outgoing) => Promise<Response>;

export interface Transport {
  send: Send;
  close(): Promise<void>;
}
