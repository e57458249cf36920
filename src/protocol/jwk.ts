/** The members of a JWK that must never be published (RFC 7518 §6). */
export const PRIVATE_MEMBERS: readonly string[] = ["d", "p", "q", "dp", "dq", "qi", "k"];
