import { nameOf } from "../../../../net/network.ts";
import { MEDIATED } from "../../../../protocol/grants.ts";
import { isObject } from "../../../../protocol/json.ts";
import { at, listAt, quote, textAt, textsAt } from "../../../values.ts";
import { demand, skip } from "../../../verdicts.ts";
import { JWT_VERSIONS } from "../../../versions.ts";
import type { Check } from "../../check.ts";
import { type Answer, describe } from "../../kit/answers.ts";
import { domainMetadata, issuerUrlOf } from "../../kit/issuer.ts";
import type { Visit } from "../../kit/visit.ts";
import { demandJsonType } from "./serving.ts";

async function published(visit: Visit): Promise<Answer> {
  const answer = await domainMetadata(visit);
  return answer.status === 200 && isObject(answer.json) ? answer : skip("The domain has no resource metadata.");
}

/** 3.2: the domain's protected resource metadata (RFC 9728), which leads to the issuer. */
export const RESOURCE_CHECKS: readonly Check[] = [
  {
    id: "resource.published",
    title: "The domain serves its resource metadata, or answers 404 if it has no issuer.",
    level: "error",
    requirements: ["1.0/3.2-b"],
    versions: JWT_VERSIONS,
    fix: "Serve a JSON object at /.well-known/oauth-protected-resource. With no issuer, answer exactly 404: Agents stop at any other error.",
    async run(visit) {
      const answer = await domainMetadata.judged(visit);
      if (answer.status === 404 && at(visit.document, "auth", "issuer") === undefined) return "There is no issuer.";
      demand(
        answer.status === 200 && isObject(answer.json),
        `${describe(answer)}, where it should give a JSON object.`,
      );
      return undefined;
    },
  },
  {
    id: "resource.content-type",
    title: "The domain's resource metadata is served as application/json.",
    level: "error",
    requirements: [],
    versions: JWT_VERSIONS,
    fix: "Send Content-Type: application/json with it, as RFC 9728 §3.2 requires.",
    run: async (visit) => demandJsonType(await published(visit)),
  },
  {
    id: "resource.identifier",
    title: "The metadata's resource is exactly the domain's origin.",
    level: "error",
    requirements: ["1.0/3.2-c"],
    versions: JWT_VERSIONS,
    fix: "Set resource to https://<organization.domain>, with no path and no trailing slash.",
    async run(visit) {
      const { resource } = (await published(visit)).body;
      const asWritten = `${visit.target.protocol}//${textAt(visit.document, "organization", "domain")}`;
      const isExact = resource === visit.origin || (resource === asWritten && asWritten.toLowerCase() === visit.origin);
      demand(isExact, `The domain's metadata has the resource ${quote(resource)}, not "${visit.origin}".`);
    },
  },
  {
    id: "resource.servers",
    title: "The metadata's authorization_servers is a list of HTTPS URLs.",
    level: "error",
    requirements: ["1.0/3-g"],
    versions: JWT_VERSIONS,
    fix: "Write authorization_servers as a list, of issuers with public HTTPS URLs.",
    async run(visit) {
      const { authorization_servers: servers = [] } = (await published(visit)).body;
      demand(Array.isArray(servers), `authorization_servers is ${quote(servers)}, not a list.`);
      for (const server of servers) {
        const objection = typeof server === "string" ? visit.probe.policy.objection(server) : "is not a URL";
        demand(!objection, `In authorization_servers, ${quote(server)} ${objection}.`);
      }
    },
  },
  {
    id: "resource.issuer-chosen",
    title: "Where the domain lists several authorization servers, auth.issuer picks one.",
    level: "error",
    requirements: ["1.0/3.1-e"],
    versions: JWT_VERSIONS,
    fix: "Set auth.issuer in poppy.json to the server that Personal Agents use.",
    async run(visit) {
      const { length } = listAt((await published(visit)).json, "authorization_servers");
      const isChosen = length < 2 || textAt(visit.document, "auth", "issuer") !== undefined;
      demand(isChosen, `The domain lists ${length} authorization servers, and auth.issuer names none.`, "/auth/issuer");
    },
  },
  {
    id: "resource.issuer-listed",
    title: "auth.issuer is one of the domain's authorization servers.",
    level: "error",
    requirements: ["1.0/3.1-f", "1.0/3.2-h"],
    versions: JWT_VERSIONS,
    fix: "Write the issuer the same way, character for character, in auth.issuer and in authorization_servers.",
    async run(visit) {
      const { json, url } = await published(visit);
      const [named, servers] = [textAt(visit.document, "auth", "issuer"), textsAt(json, "authorization_servers")];
      const message = `auth.issuer is ${quote(named)}, but ${nameOf(url)} lists ${quote(servers)}.`;
      demand(named === undefined || servers.includes(named), message, "/auth/issuer");
    },
  },
  {
    id: "resource.issuer-needed",
    title: "A Company that offers or asks for sign-in has an issuer.",
    level: "error",
    requirements: ["1.0/3.2-a", "1.0/3.2-ad"],
    versions: JWT_VERSIONS,
    fix: "List your issuer in authorization_servers at /.well-known/oauth-protected-resource, or offer no sign-in.",
    async run(visit) {
      if (await issuerUrlOf(visit)) return;
      const { document } = visit;
      const index = listAt(document, "agent", "protocols").findIndex((entry) => at(entry, "access") === "signed_in");
      demand(index < 0, 'There is no issuer, yet access is "signed_in".', `/agent/protocols/${index}/access`);
      const isMediated = at(document, "extensions", MEDIATED) !== undefined;
      demand(!isMediated, "There is no issuer, yet Mediated Sign-In is listed.", `/extensions/${MEDIATED}`);
    },
  },
];
