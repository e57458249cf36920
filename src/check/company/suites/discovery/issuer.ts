import { DEVICE_GRANT } from "../../../../protocol/grants.ts";
import { at, quote, textAt, textsAt } from "../../../values.ts";
import { demand, skip } from "../../../verdicts.ts";
import { JWT_VERSIONS, TOKEN_VERSIONS, VERSIONS } from "../../../versions.ts";
import type { Check } from "../../check.ts";
import { issuer } from "../../kit/issuer.ts";
import type { Visit } from "../../kit/visit.ts";
import { demandCaching, demandJsonType } from "./serving.ts";

const SIGN_IN_TYPES = [
  { type: "direct", grant: "authorization_code", endpoint: "authorization_endpoint" },
  { type: "device", grant: DEVICE_GRANT, endpoint: "device_authorization_endpoint" },
];

/** Those that an Agent sends to, or sends its User to. */
const ENDPOINTS = [
  "token_endpoint",
  "revocation_endpoint",
  "pushed_authorization_request_endpoint",
  ...SIGN_IN_TYPES.map(({ endpoint }) => endpoint),
];

function domainOf({ document }: Visit): string {
  return textAt(document, "organization", "domain")?.toLowerCase() ?? skip("The document names no domain.");
}

async function demandMember(visit: Visit, member: string, because = ""): Promise<void> {
  demand(textAt((await issuer(visit)).metadata, member), `The issuer's metadata has no ${member}${because}.`);
}

/** 3.2: the issuer's metadata (RFC 8414), as far as it identifies the Company and leads to its endpoints. */
export const ISSUER_CHECKS: readonly Check[] = [
  {
    id: "issuer.published",
    title: "The issuer publishes its metadata where RFC 8414 says.",
    level: "error",
    requirements: ["1.0/3.2-w", "0.1/3.2-a"],
    versions: VERSIONS,
    fix: "Serve it at https://<issuer's host>/.well-known/oauth-authorization-server, followed by the issuer's path if it has one. OpenID Connect's document is not enough.",
    run: issuer.judged,
  },
  {
    id: "issuer.content-type",
    title: "The issuer's metadata is served as application/json.",
    level: "error",
    requirements: ["1.0/3.2-w", "0.1/3.2-a"],
    versions: VERSIONS,
    fix: "Send Content-Type: application/json with it, as RFC 8414 §3.2 requires.",
    run: async (visit) => demandJsonType((await issuer(visit)).answer),
  },
  {
    id: "issuer.caching",
    title: "The issuer's metadata says how long it may be cached.",
    level: "warning",
    requirements: [],
    versions: VERSIONS,
    fix: "Send a header such as Cache-Control: public, max-age=3600 with it.",
    run: async (visit) => demandCaching((await issuer(visit)).answer),
  },
  {
    id: "issuer.exact",
    title: "The metadata's issuer is the Company's, character for character.",
    level: "error",
    requirements: ["1.0/3.2-x", "0.1/3.2-a"],
    versions: VERSIONS,
    fix: "Write the issuer the same way everywhere. A trailing slash in one place makes it another issuer.",
    async run(visit) {
      const { url, metadata } = await issuer(visit);
      const message = `The Company names the issuer ${quote(url)}, whose metadata says ${quote(metadata.issuer)}.`;
      demand(metadata.issuer === url, message, "/auth/issuer");
    },
  },
  {
    id: "issuer.protected-resources",
    title: "The issuer lists the domain in protected_resources.",
    level: "error",
    requirements: ["1.0/3.2-y"],
    versions: JWT_VERSIONS,
    fix: "Add https://<organization.domain>, with no path or trailing slash, to protected_resources in the issuer's metadata.",
    async run(visit) {
      const { metadata } = await issuer(visit);
      const wanted = `${visit.target.protocol}//${domainOf(visit)}`;
      const isListed = textsAt(metadata, "protected_resources").some((each) => each.toLowerCase() === wanted);
      demand(isListed, `protected_resources is ${quote(metadata.protected_resources)}, without ${quote(wanted)}.`);
    },
  },
  {
    id: "issuer.poppy-domains",
    title: "The issuer lists the domain in poppy_domains.",
    level: "error",
    requirements: ["0.1/3.2-b"],
    versions: TOKEN_VERSIONS,
    fix: "Add organization.domain, with no scheme, to the list poppy_domains in the issuer's metadata.",
    async run(visit) {
      const { metadata } = await issuer(visit);
      const isListed = textsAt(metadata, "poppy_domains").some((each) => each.toLowerCase() === domainOf(visit));
      demand(isListed, `poppy_domains is ${quote(metadata.poppy_domains)}, without ${quote(domainOf(visit))}.`);
    },
  },
  {
    id: "issuer.endpoints",
    title: "The issuer has a token endpoint and a revocation endpoint.",
    level: "error",
    requirements: ["1.0/3.2-x", "0.1/3.2-a"],
    versions: VERSIONS,
    fix: "List token_endpoint and revocation_endpoint in the issuer's metadata. Without the second, no User can sign out.",
    async run(visit) {
      for (const member of ["token_endpoint", "revocation_endpoint"]) await demandMember(visit, member);
    },
  },
  {
    id: "issuer.sign-in-endpoints",
    title: "Each type of sign-in on offer has its endpoint.",
    level: "error",
    requirements: ["1.0/3.2-x", "0.1/3.2-a"],
    versions: VERSIONS,
    fix: "List the endpoint in the issuer's metadata, or stop offering that type of sign-in.",
    async run(visit) {
      const grants = textsAt((await issuer(visit)).metadata, "grant_types_supported");
      for (const { type, grant, endpoint } of SIGN_IN_TYPES) {
        const isOffered = TOKEN_VERSIONS.includes(visit.version)
          ? at(visit.document, "auth", type) !== undefined
          : grants.includes(grant);
        if (isOffered) await demandMember(visit, endpoint, `, though ${type} sign-in is on offer`);
      }
    },
  },
  {
    id: "issuer.push-endpoint",
    title: "An issuer that requires pushed requests says where to push them.",
    level: "error",
    requirements: [],
    versions: ["1.0"],
    fix: "List pushed_authorization_request_endpoint, or stop setting require_pushed_authorization_requests.",
    async run(visit) {
      if ((await issuer(visit)).metadata.require_pushed_authorization_requests === true)
        await demandMember(visit, "pushed_authorization_request_endpoint", ", though it requires pushed requests");
    },
  },
  {
    id: "issuer.https",
    title: "The issuer's endpoints are public HTTPS URLs.",
    level: "error",
    requirements: ["1.0/3-g"],
    versions: VERSIONS,
    fix: "List each endpoint by its full, public HTTPS URL. Behind a proxy, tell the server its outside address.",
    async run(visit) {
      const { metadata } = await issuer(visit);
      for (const member of ENDPOINTS.filter((name) => metadata[name] !== undefined)) {
        const objection = visit.probe.policy.objection(textAt(metadata, member) ?? "");
        demand(!objection, `The issuer's ${member}, ${quote(metadata[member])}, ${objection}.`);
      }
    },
  },
];
