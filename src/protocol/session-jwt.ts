import { z } from "zod";
import { wireId } from "./schema.ts";
import { isLongerThan, isStorable } from "./text.ts";

export const SESSION_HEADER = "Poppy-Session";
export const SESSION_TYPE = "poppy-session+jwt";
export const DELEGATION_TYPE = "poppy-delegation+jwt";
export const MAX_DELEGATION_SECONDS: number = 24 * 60 * 60;

/** 5.2. */
export const DELEGATION_ALGORITHMS: readonly string[] = ["ES256", "PS384"];
/** Those that 4.1 requires, and RS256, which RFC 8414 §2 and the drafts' guides recommend. */
export const ASSERTION_ALGORITHMS: readonly string[] = ["ES256", "PS384", "PS256", "RS256"];

/** The text sets no form for these. They become database keys, so they are bounded. */
export const opaqueId: z.ZodString = z
  .string()
  .refine((id) => id !== "" && !isLongerThan(id, 256) && isStorable(id), "expected 1 to 256 characters of text");

/** 5.2. */
export const sessionClaims = z.object({
  iss: z.string(),
  aud: z.string(),
  sid: wireId,
  sub: opaqueId,
  agent_id: opaqueId.optional(),
  htm: z.string(),
  htu: z.string(),
  iat: z.number(),
  exp: z.number().optional(),
  nbf: z.number().optional(),
  jti: z.string().min(1),
  ath: z.string().optional(),
});
export type SessionClaims = z.infer<typeof sessionClaims>;

const publicP256Key = z.object({
  kty: z.literal("EC"),
  crv: z.literal("P-256"),
  x: z.string(),
  y: z.string(),
  d: z.never("a private key must not be sent").optional(),
});

/** 5.2, "Delegated keys". */
export const delegationClaims = z.object({
  iss: z.string(),
  cnf: z.object({ jwk: publicP256Key }),
  iat: z.number(),
  exp: z.number(),
  nbf: z.number().optional(),
  jti: z.string().min(1),
});
