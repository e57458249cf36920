import { resourceMetadataUrl } from "../../../protocol/urls.ts";
import { listAt, textAt } from "../../values.ts";
import { TOKEN_VERSIONS } from "../../versions.ts";
import { type Answer, expectSuccess } from "./answers.ts";
import { type Grant, refresh, sharedGrant, signedIn } from "./grants.ts";
import type { Fields } from "./oauth.ts";
import { assertSession, newSession, type Session, tokenIn } from "./sessions.ts";
import { given, type Visit } from "./visit.ts";

/** Which tokens a service takes. */
export interface Audience {
  /** Set if it takes only tokens that were issued for it. */
  resource: string | undefined;
  /** In 0.1 and 0.2: its tokens are asked for with no DPoP proof. */
  wantsBearer?: boolean;
}

/** RFC 9728: the metadata of a service, whatever its status. */
export async function serviceMetadata({ probe }: Visit, url: string): Promise<Answer> {
  return probe.send({ url: resourceMetadataUrl(probe.policy.check(url).href) });
}

/** 4.5, and 4.3 of 0.1. `url` is a conversation endpoint or an OpenAPI server, and `entry` is where it is listed. */
export async function audienceOf(visit: Visit, entry: Record<string, unknown>, url: string): Promise<Audience> {
  if (TOKEN_VERSIONS.includes(visit.version))
    return { resource: typeof entry.resource === "string" ? entry.resource : undefined };
  const { status, json } = await serviceMetadata(visit, url);
  return { resource: status === 200 && textAt(json, "resource") === url && url !== visit.origin ? url : undefined };
}

/** 7: an MCP server always has tokens of its own. In 0.2 they are DPoP tokens only if it says that it takes them. */
export async function mcpAudience(visit: Visit, url: string): Promise<Audience> {
  if (visit.version !== "0.2") return { resource: url, wantsBearer: visit.version === "0.1" };
  const { json } = await serviceMetadata(visit, url);
  return { resource: url, wantsBearer: listAt(json, "dpop_signing_alg_values_supported").length === 0 };
}

/** A signed-out Session that can call the service. In 0.1 and 0.2 that takes a token for it. */
export async function signedOutAt(visit: Visit, { resource, wantsBearer }: Audience): Promise<Session> {
  const session = await newSession(visit);
  if (!resource || !TOKEN_VERSIONS.includes(visit.version)) return session;
  const dpopKey = wantsBearer ? undefined : session.key;
  return holding(session, assertSession(session, { session_id: session.id, resource }, { dpopKey }), dpopKey);
}

/** A signed-in Session with a token for the service. `fields` may narrow its `scope`. */
export async function signedInAt(
  visit: Visit,
  { resource, wantsBearer }: Audience,
  fields?: Fields,
  chosen?: Grant,
): Promise<Session> {
  if (!wantsBearer) return signedIn(visit, resource ? { resource, ...fields } : fields, chosen);
  const grant = chosen ?? (await sharedGrant(visit));
  const { client, userId, key } = grant.session;
  const session = await newSession(visit, { client, userId, key });
  return holding(session, refresh(grant, { session_id: session.id, resource, ...fields }, { dpopKey: undefined }));
}

function holding(session: Session, asked: Promise<Answer>, dpopKey?: Session["key"]): Promise<Session> {
  const token = asked.then((answer) => tokenIn(expectSuccess(answer, "Asked for a token for one service"), dpopKey));
  return given(
    "a token for the service",
    token.then((held) => ({ ...session, token: held })),
  );
}
