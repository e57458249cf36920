import { createPublicKey } from "node:crypto";
import { z } from "zod";
import { PRIVATE_MEMBERS } from "../../../protocol/jwk.ts";
import { MIN_RSA_BITS } from "../../../protocol/jws.ts";
import { printable } from "../../../protocol/text.ts";
import { isLoopbackRedirect, isWithin } from "../../../protocol/urls.ts";

const label = (limit: number): z.ZodString =>
  z
    .string()
    .trim()
    .min(1)
    .max(limit)
    .refine((text) => printable(text, limit) === text, "Use no control characters");

const number = z.base64url().max(1400);
const kid = label(128).optional();

/** Only these members are kept, so that nothing secret is published by mistake. */
const PublicKey = z
  .looseObject({})
  .refine((jwk) => !PRIVATE_MEMBERS.some((member) => member in jwk), "This is a private key. Send only the public one")
  .pipe(
    z.discriminatedUnion("kty", [
      z.object({
        kty: z.literal("EC"),
        crv: z.literal("P-256"),
        x: number,
        y: number,
        kid,
        alg: z.literal("ES256").optional(),
      }),
      z.object({
        kty: z.literal("RSA"),
        n: number,
        e: number,
        kid,
        alg: z.enum(["PS384", "PS256", "RS256"]).optional(),
      }),
    ]),
  )
  .refine(isUsable, `This is neither a P-256 key nor an RSA key of at least ${MIN_RSA_BITS} bits`);
export type PublicKey = z.infer<typeof PublicKey>;

function isUsable(key: { kty: string }): boolean {
  try {
    const bits = createPublicKey({ key, format: "jwk" }).asymmetricKeyDetails?.modulusLength;
    return bits === undefined || bits >= MIN_RSA_BITS;
  } catch {
    return false;
  }
}

function hasDistinctKids(keys: PublicKey[]): boolean {
  const kids = keys.flatMap((key) => key.kid ?? []);
  return new Set(kids).size === kids.length;
}

/** What a visiting Agent asks the lab to publish. */
export interface Application {
  name: string;
  redirect_uris: string[];
  extensions: Record<string, { version: string }>;
  jwks?: { keys: PublicKey[] } | undefined;
}

export function applicationAt(origin: string): z.ZodType<Application> {
  const { hostname, protocol } = new URL(origin);
  // 4.1. A Company would ignore any other, and the sign-in would fail much later.
  const isAllowed = (uri: string): boolean => {
    const url = /^https?:\/\/[!-~]+$/.test(uri) && !/[#\\]/.test(uri) ? URL.parse(uri) : null;
    if (!url || url.username || url.password) return false;
    return isLoopbackRedirect(uri) || (["https:", protocol].includes(url.protocol) && isWithin(url.hostname, hostname));
  };
  const rule = `Use a loopback URL such as http://127.0.0.1/callback, or an ${protocol}// URL under ${hostname}, with no fragment`;
  return z.strictObject({
    name: label(80).default("Practice Agent"),
    redirect_uris: z.array(z.string().max(512).refine(isAllowed, rule)).max(8).default([]),
    extensions: z
      .record(label(128), z.object({ version: label(16) }))
      .refine((listed) => Object.keys(listed).length <= 16, "List at most 16")
      .default({ operations: { version: "1" } }),
    jwks: z
      .object({ keys: z.array(PublicKey).min(1).max(8).refine(hasDistinctKids, "Give each key a kid of its own") })
      .optional(),
  });
}

/** The page's form, in the shape of the JSON request. An empty field is one left out. */
export function fromForm(form: URLSearchParams): object {
  const { name, redirect_uris: _, operations, ...others } = Object.fromEntries(form);
  return {
    name: name?.trim() || undefined,
    redirect_uris: form.getAll("redirect_uris").flatMap((lines) => lines.match(/\S+/g) ?? []),
    ...(operations && { extensions: operations === "none" ? {} : { operations: { version: operations } } }),
    ...others,
  };
}
