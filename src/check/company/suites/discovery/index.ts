import type { Suite } from "../../check.ts";
import { DOMAIN_CHECKS } from "./domains.ts";
import { ISSUER_CHECKS } from "./issuer.ts";
import { OFFER_CHECKS } from "./offers.ts";
import { RESOURCE_CHECKS } from "./resource.ts";
import { SERVING_CHECKS } from "./serving.ts";
import { VERSION_DOCUMENT_CHECKS } from "./version-documents.ts";

/** Section 3, as far as it takes more than one document to tell. None of it needs an identity. */
export const DISCOVERY_SUITES: readonly Suite[] = [
  { checks: [...SERVING_CHECKS, ...VERSION_DOCUMENT_CHECKS, ...DOMAIN_CHECKS] },
  { checks: [...RESOURCE_CHECKS, ...ISSUER_CHECKS, ...OFFER_CHECKS] },
];
