import { messageOf } from "../protocol/errors.ts";

const PLAIN_ANSWER = /^(ERR_SSL_(WRONG_VERSION_NUMBER|PACKET_LENGTH_TOO_LONG)|EPROTO)$/;

/** Whether a socket's error is that of a TLS handshake with a port that speaks plain HTTP. */
export function isPlainPort(cause: unknown): boolean {
  return PLAIN_ANSWER.test(String(Object(cause).code));
}

/** Why a socket did not connect. OpenSSL's own message is mostly its thread and source file. */
export function whyNotConnected(cause: unknown): string {
  if (isPlainPort(cause)) return "that port does not speak HTTPS";
  const { library, reason } = Object(cause);
  return library && reason ? `the TLS handshake failed (${reason})` : messageOf(cause);
}
