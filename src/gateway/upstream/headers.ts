export const IDENTITY_HEADER = "papaver-identity";

/** By what they would let a caller do. The protocol's and HTTP's own are never parameters in the first place. */
const WITHHELD = [
  // Pose as the gateway, or as someone else.
  /^(papaver|poppy|dpop|signature|idempotency|sec|ssl)(-|$)/,
  /auth(?!ors?\b)|cookie|secret|passw|credential|jwt|assertion|impersonat|on-behalf|act-as|sudo|principal/,
  /(api|access|subscription|functions|app|application|private|client|consumer|master|admin)-?key/,
  /(?<!(page|next|continuation|sync)-)token|session|csrf|xsrf|client-cert/,
  /^(x-)?(remote-)?(user|account|customer|tenant|client|consumer|org|organization|role|scope|group)s?(-?(id|name|email))?$/,
  // Pose as a proxy, or steer one.
  /forward|proxy|^(x-)?(via|host|origin|destination)$|(^|-)ip(-|$)|^x-(original|rewrite|real|remote|envoy|middleware)-/,
  // Change the method, or the framing.
  /method|override|^(content-|transfer-|keep-alive$|connection$|te$|trailer$|upgrade|expect$|http2-|accept-encoding$)/,
];

/** Whether a header that the description declares is kept from callers. Many servers read `_` and `.` as `-`. */
export function isWithheld(name: string, configured: readonly string[]): boolean {
  const plain = (text: string): string => text.toLowerCase().replace(/[^a-z0-9]/g, "-");
  return WITHHELD.some((pattern) => pattern.test(plain(name))) || configured.map(plain).includes(plain(name));
}
