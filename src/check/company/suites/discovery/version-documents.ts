import { isObject, type Json } from "../../../../protocol/json.ts";
import { parseUrl } from "../../../../protocol/urls.ts";
import { at, objectAt, quote, textAt, textsAt } from "../../../values.ts";
import { demand } from "../../../verdicts.ts";
import { judgedAs, TOKEN_VERSIONS, VERSIONS } from "../../../versions.ts";
import type { Check } from "../../check.ts";
import { type Answer, describe } from "../../kit/answers.ts";
import { domainMetadata } from "../../kit/issuer.ts";
import { fixture, type Visit } from "../../kit/visit.ts";

const MAX_LISTED = 12;

interface Listed {
  version: string;
  url: Json;
  pointer: string;
}

/*
 * 3.4. An old version may be the well-known document and point up to 1.0, so these hold in every version. The
 * well-known document answers for all that it lists, and any other for its own entry.
 */

function wellKnownOf({ hops, source }: Visit): Answer {
  return hops.at(-1) ?? source;
}

function entriesOf(visit: Visit): Listed[] {
  return Object.entries(objectAt(wellKnownOf(visit).json, "supported_versions"))
    .filter(([version]) => visit.isWellKnown || version === visit.document.protocol_version)
    .slice(0, MAX_LISTED)
    .map(([version, url]) => {
      const step = version.replaceAll("~", "~0").replaceAll("/", "~1");
      return { version, url, pointer: `/supported_versions/${step}` };
    });
}

function isOnHost(visit: Visit, url: Json): url is string {
  return typeof url === "string" && parseUrl(url)?.origin === wellKnownOf(visit).url.origin;
}

const fetched = fixture("the documents of other versions", async (visit) => {
  const found: (Listed & { answer: Answer })[] = [];
  for (const entry of entriesOf(visit)) {
    if (!isOnHost(visit, entry.url)) continue;
    found.push({ ...entry, answer: visit.isWellKnown ? await visit.probe.send({ url: entry.url }) : visit.source });
  }
  return found;
});

async function documentsOf(visit: Visit): Promise<(Listed & { answer: Answer })[]> {
  return (await fetched(visit)).filter(({ answer }) => answer.status === 200 && isObject(answer.json));
}

/** The issuer that an Agent would take from this document. */
async function issuerIn(visit: Visit, { body }: Answer): Promise<string | undefined> {
  const named = textAt(body, "auth", "issuer");
  if (named !== undefined || TOKEN_VERSIONS.includes(judgedAs(body.protocol_version) ?? "1.0")) return named;
  const { status, json } = await domainMetadata(visit);
  return status === 200 ? textsAt(json, "authorization_servers")[0] : undefined;
}

export const VERSION_DOCUMENT_CHECKS: readonly Check[] = [
  {
    id: "discovery.version-host",
    title: "The documents of other versions are on the host that served poppy.json.",
    level: "error",
    requirements: ["1.0/3.4-a"],
    versions: VERSIONS,
    fix: "Serve each version's document from the same host as poppy.json, after any redirects, and list its full URL.",
    run(visit) {
      const { origin } = wellKnownOf(visit).url;
      for (const { url, pointer } of entriesOf(visit))
        demand(isOnHost(visit, url), `${quote(url)} is not a URL under ${origin}.`, pointer);
    },
  },
  {
    id: "discovery.version-served",
    title: "Each listed version's URL gives a document, with no redirect.",
    level: "error",
    requirements: ["1.0/3.4-d"],
    versions: VERSIONS,
    fix: "Answer 200 with the JSON document at the very URL that is listed, or take the entry out.",
    async run(visit) {
      for (const { answer, pointer } of await fetched.judged(visit)) {
        const isServed = answer.status === 200 && isObject(answer.json);
        demand(isServed, `${describe(answer)}, where it should give a JSON object.`, pointer);
      }
    },
  },
  {
    id: "discovery.version-stated",
    title: "Each version's document states the version that it is listed under.",
    level: "error",
    requirements: ["1.0/3.4-d"],
    versions: VERSIONS,
    fix: "Make the key in supported_versions and the document's protocol_version the same text.",
    async run(visit) {
      for (const { answer, version, pointer } of await documentsOf(visit)) {
        const stated = answer.body.protocol_version;
        demand(
          stated === version,
          `The document for ${quote(version)} has protocol_version ${quote(stated)}.`,
          pointer,
        );
      }
    },
  },
  {
    id: "discovery.version-nested",
    title: "Only the well-known document has supported_versions.",
    level: "error",
    requirements: ["1.0/3.4-d"],
    versions: VERSIONS,
    fix: "Take supported_versions out of every document but the well-known one.",
    async run(visit) {
      for (const { answer, version, pointer } of await documentsOf(visit)) {
        const nested = at(answer.json, "supported_versions");
        demand(nested === undefined, `The document for ${quote(version)} has supported_versions too.`, pointer);
      }
    },
  },
  {
    id: "discovery.version-domain",
    title: "Every version's document has the same domain.",
    level: "error",
    requirements: ["1.0/3.4-f"],
    versions: VERSIONS,
    fix: "Give organization.domain the same value in every version's document.",
    async run(visit) {
      const domainIn = ({ json }: Answer): string | undefined => textAt(json, "organization", "domain")?.toLowerCase();
      const own = domainIn(wellKnownOf(visit));
      for (const { answer, version, pointer } of await documentsOf(visit)) {
        const message = `The domain is ${quote(domainIn(answer))} for ${quote(version)}, but ${quote(own)} in poppy.json.`;
        demand(domainIn(answer) === own, message, pointer);
      }
    },
  },
  {
    id: "discovery.version-issuer",
    title: "Every version's document selects the same issuer.",
    level: "error",
    requirements: ["1.0/3.4-f"],
    versions: VERSIONS,
    fix: "Use one issuer in every version. With another, an Agent that changes version loses its Users' sign-ins.",
    async run(visit) {
      for (const { answer, version, pointer } of await documentsOf(visit)) {
        const [own, other] = [await issuerIn(visit, wellKnownOf(visit)), await issuerIn(visit, answer)];
        const message = `The issuer is ${quote(other)} for ${quote(version)}, but ${quote(own)} for poppy.json.`;
        demand(other === own, message, pointer);
      }
    },
  },
];
