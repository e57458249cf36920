import type { Loaded } from "../../../net/cache.ts";
import { invalidReply, type Reply } from "../../../net/network.ts";
import { DEVICE_GRANT, MEDIATED_GRANT } from "../../../protocol/grants.ts";
import type { JsonObject } from "../../../protocol/json.ts";
import type { Context } from "../../context.ts";
import type { Chosen } from "../../discovery/document.ts";
import { fetchIssuer, type Issuer } from "../../discovery/issuer.ts";
import { authIn, scopesIn } from "./document.ts";

/** 3.2: `poppy.json` names the issuer, which confirms the domain in `poppy_domains`. */
export async function findIssuer(agent: Context, chosen: Chosen, namedBy: Reply): Promise<Loaded<Issuer | undefined>> {
  const { auth, organization, apis, web, agent: conversations } = chosen.document;
  if (auth.issuer === undefined) {
    if (!apis && !conversations && !web?.browser_session_endpoint) return { value: undefined, replies: [] };
    throw invalidReply(namedBy, "names no auth.issuer, without which no Session can start");
  }
  const { protocol } = new URL(chosen.origin);
  const { metadata, reply } = await fetchIssuer(agent, auth.issuer, namedBy, (published) =>
    translate(published, chosen.published, protocol),
  );
  const domain = organization.domain.toLowerCase();
  if (metadata.protected_resources.includes(`${protocol}//${domain}`)) return { value: metadata, replies: [reply] };
  throw invalidReply(reply, `does not list ${domain} in poppy_domains`);
}

/** The types of sign-in and the scopes are those of `poppy.json`. The issuer's own lists may be meant for later versions. */
function translate(metadata: JsonObject, document: JsonObject, protocol: string): JsonObject {
  const { poppy_domains: domains, pushed_authorization_request_endpoint: pushes = null } = metadata;
  const { direct, device, mediated } = authIn(document);
  const grants = [direct && "authorization_code", device && DEVICE_GRANT, mediated && MEDIATED_GRANT];
  return {
    ...metadata,
    protected_resources: (Array.isArray(domains) ? domains : []).flatMap((domain) =>
      typeof domain === "string" ? `${protocol}//${domain.toLowerCase()}` : [],
    ),
    grant_types_supported: ["refresh_token", ...grants.flatMap((grant) => grant ?? [])],
    scopes_supported: scopesIn(document),
    // 4.5 puts the request in the URL.
    pushed_authorization_request_endpoint: metadata.require_pushed_authorization_requests === true ? pushes : null,
    // 4.8: a key belongs to a Session, so neither a code nor an Account Token is bound to one.
    dpop_signing_alg_values_supported: [],
  };
}
