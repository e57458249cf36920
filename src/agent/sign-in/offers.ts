import { z } from "zod";
import {
  DEVICE_GRANT,
  isReservedField,
  MEDIATED,
  MEDIATED_GRANT,
  MEDIATED_VERSION,
  type SignInType,
} from "../../protocol/grants.ts";
import { printable } from "../../protocol/text.ts";
import type { Profile } from "../discovery/profile.ts";
import type { Link } from "../link.ts";

const MAX_FIELDS = 20;

export const mediatedOffer = z.object({
  fields: z
    .array(
      z.object({
        name: z
          .string()
          .min(1)
          .refine((name) => name === printable(name)),
        label: z.string().transform((label) => printable(label, 80)),
        secret: z.boolean().catch(true),
      }),
    )
    .min(1)
    .max(MAX_FIELDS),
  scopes: z.array(z.string()),
});
export type MediatedOffer = z.infer<typeof mediatedOffer>;

export function findMediatedOffer({ company }: Link): MediatedOffer | undefined {
  return company.dialect.signIns.findMediated(company);
}

/** Mediated Sign-In 2. A field with a reserved name would replace a parameter of our own, so it spoils the offer. */
export function findMediatedExtension(company: Profile): MediatedOffer | undefined {
  const entry = company.document.extensions[MEDIATED]?.find(({ version }) => version === MEDIATED_VERSION);
  const offer = mediatedOffer.safeParse(entry).data;
  return offer?.fields.some(({ name }) => isReservedField(name)) ? undefined : offer;
}

/** 3.2, in the order of preference (4). There is none for an anonymous User ID (5.1). */
export function signInTypes(link: Link): SignInType[] {
  const { document, issuer } = link.company;
  if (!issuer || document.auth.disabled || link.visit) return [];
  const lists = (grant: string): boolean => issuer.grant_types_supported.includes(grant);
  const canAsk = issuer.pushed_authorization_request_endpoint || !issuer.require_pushed_authorization_requests;
  const offered: [SignInType, unknown][] = [
    ["direct", lists("authorization_code") && issuer.authorization_endpoint && canAsk],
    ["device", lists(DEVICE_GRANT) && issuer.device_authorization_endpoint],
    ["mediated", lists(MEDIATED_GRANT) && findMediatedOffer(link)],
  ];
  return offered.filter(([, isOffered]) => isOffered).map(([type]) => type);
}
