import { UrlPolicy } from "../../net/policy.ts";
import { misconfigured } from "../../protocol/errors.ts";
import type { JsonObject } from "../../protocol/json.ts";
import { requireRecentNode } from "../../protocol/runtime.ts";
import { isLocalName } from "../../protocol/urls.ts";
import { objectAt, quote } from "../values.ts";
import { judgedAs, type Version } from "../versions.ts";
import { present, select } from "./fields.ts";
import type { CheckFileOptions } from "./options.ts";
import { readContent } from "./reading.ts";
import type { Subject } from "./rule.ts";
import { readDomain } from "./rules/organization.ts";

/** Stands for any public Company where the real one is not known. */
const PUBLIC = new URL("https://company.example");

export function subjectOf(content: Uint8Array | string, { domain }: CheckFileOptions): Subject {
  requireRecentNode();
  const origin = domain === undefined ? undefined : readOrigin(domain);
  const reading = readContent(content);
  const document = objectAt(reading.value);
  return { reading, document, version: likelyVersion(document), origin, policy: new UrlPolicy(origin ?? PUBLIC) };
}

function readOrigin(domain: string): URL {
  const url = readDomain(domain);
  // As in the live check, a local name without a scheme may be served over plain HTTP.
  if (url && isLocalName(url.hostname) && !domain.includes("://")) return new URL(`http://${url.host}`);
  if (url && (url.protocol === "https:" || isLocalName(url.hostname))) return new URL(url.origin);
  throw misconfigured(`Give a domain such as shop.example, not ${quote(domain)}. Plain HTTP is only for localhost.`);
}

/** A document that states its version badly, or not at all, is checked as the one that it seems to follow. */
function likelyVersion(document: JsonObject): Version {
  const stated = [document.protocol_version, document.protocolVersion, document.version, document.pap]
    .filter((value) => typeof value === "string" || typeof value === "number")
    .map((value) => judgedAs(/\d+\.\d+/.exec(String(value).slice(0, 40))?.[0]))
    .find(Boolean);
  return (
    stated ?? (present(select(document, "auth/direct", "auth/device", "auth/mediated")).length > 0 ? "0.1" : "1.0")
  );
}
