import { isDeepStrictEqual } from "node:util";
import type { JsonObject } from "../../../../protocol/json.ts";
import { POPPY_JSON_PATH, parseUrl, resourceMetadataUrl } from "../../../../protocol/urls.ts";
import { at, objectAt, quote, textAt, textsAt } from "../../../values.ts";
import { demand, isPeersFault } from "../../../verdicts.ts";
import { JWT_VERSIONS, TOKEN_VERSIONS, VERSIONS } from "../../../versions.ts";
import type { Check } from "../../check.ts";
import { issuer } from "../../kit/issuer.ts";
import { fixture, type Visit } from "../../kit/visit.ts";

const MAX_DOMAINS = 5;

/** Another domain that the issuer lists, with its document of the same version. */
interface Sibling {
  origin: string;
  document: JsonObject;
  issuer: string | undefined;
}

/** The issuer may list hosts that have no part in the protocol, so one with no document to show is passed over. */
async function getDocument({ probe }: Visit, url: string): Promise<JsonObject | undefined> {
  const answer = await probe.send({ url }).catch((error: unknown) => {
    if (!isPeersFault(error)) throw error;
  });
  return answer?.status === 200 ? answer.body : undefined;
}

async function readSibling(visit: Visit, origin: string): Promise<Sibling[]> {
  const version = textAt(visit.document, "protocol_version") ?? visit.version;
  let document = await getDocument(visit, origin + POPPY_JSON_PATH);
  const listed = textAt(document, "supported_versions", version);
  if (listed && parseUrl(listed)?.origin === origin) document = await getDocument(visit, listed);
  if (document?.protocol_version !== version) return [];
  const named = textAt(document, "auth", "issuer");
  if (named !== undefined || TOKEN_VERSIONS.includes(visit.version)) return [{ origin, document, issuer: named }];
  const metadata = await getDocument(visit, resourceMetadataUrl(origin));
  return [{ origin, document, issuer: textsAt(metadata, "authorization_servers")[0] }];
}

const siblings = fixture("the Company's other domains", async (visit) => {
  const { metadata } = await issuer(visit);
  const listed = TOKEN_VERSIONS.includes(visit.version)
    ? textsAt(metadata, "poppy_domains").map((domain) => `${visit.target.protocol}//${domain}`)
    : textsAt(metadata, "protected_resources");
  const origins = new Set(listed.filter((url) => url !== visit.origin && parseUrl(url)?.origin === url));
  return (await Promise.all([...origins].slice(0, MAX_DOMAINS).map((origin) => readSibling(visit, origin)))).flat();
});

async function sharingIssuer(visit: Visit): Promise<Sibling[]> {
  const { url } = await issuer(visit);
  return (await siblings(visit)).filter((sibling) => sibling.issuer === url);
}

export const DOMAIN_CHECKS: readonly Check[] = [
  {
    id: "discovery.domains-issuer",
    title: "The other domains that the issuer lists select that issuer.",
    // The issuer may list a domain for the sake of its other clients, so this is only a likely breach.
    level: "warning",
    requirements: ["1.0/3.2-q"],
    versions: VERSIONS,
    fix: "Select the same issuer on each of your domains, and take other Companies' domains out of its metadata.",
    async run(visit) {
      const { url } = await issuer(visit);
      for (const sibling of await siblings(visit))
        demand(sibling.issuer === url, `The issuer lists ${sibling.origin}, whose issuer is ${quote(sibling.issuer)}.`);
    },
  },
  {
    id: "discovery.domains-scopes",
    title: "Domains that share an issuer give a scope the same description and hints.",
    level: "warning",
    requirements: ["1.0/3.2-s"],
    versions: JWT_VERSIONS,
    fix: "Publish the same auth.scopes and auth.scope_hints entries on each domain that has the scope.",
    async run(visit) {
      for (const { origin, document } of await sharingIssuer(visit)) {
        for (const member of ["scopes", "scope_hints"]) {
          const differing = Object.entries(objectAt(visit.document, "auth", member)).find(
            ([scope, own]) => !isDeepStrictEqual(at(document, "auth", member, scope) ?? own, own),
          );
          demand(!differing, `${origin} has another auth.${member} for ${quote(differing?.[0])}.`, `/auth/${member}`);
        }
      }
    },
  },
  {
    id: "discovery.domains-auth",
    title: "Domains that share an issuer have the same auth.",
    level: "error",
    requirements: [],
    versions: ["0.2"],
    fix: "Publish the same auth object on every domain that names this issuer.",
    async run(visit) {
      for (const { origin, document } of await sharingIssuer(visit))
        demand(isDeepStrictEqual(document.auth, visit.document.auth), `${origin} has another auth.`, "/auth");
    },
  },
];
