import { z } from "zod";
import { hasCode } from "../../../protocol/errors.ts";
import { conform } from "../../../protocol/schema.ts";
import { after } from "../../../protocol/time.ts";
import { Parameters, parseJsonBody, readBody } from "../../http/body.ts";
import { invalidRequest, ProtocolError } from "../../http/errors.ts";
import type { Exchange } from "../../http/exchange.ts";
import { json } from "../../http/responses.ts";
import type { Route } from "../../http/router.ts";
import { signInMediated } from "../../oauth/mediated-grant.ts";
import type { Edition } from "../../settings/versions.ts";
import type { Settings } from "../../settings.ts";
import { type Holder, identifyHolder } from "./callers.ts";
import type { Draft } from "./draft.ts";
import { wantInSession } from "./grants.ts";

/* 4.7, put as the core's Mediated Sign-In grant. */

const withCredentials = z.object({ scope: z.string().catch(""), credentials: z.record(z.string(), z.unknown()) });
const withCode = z.object({ code: z.string().min(1) });

const STATUSES = new Map([
  ["invalid_grant", "failed"],
  ["access_denied", "failed"],
  ["expired_token", "expired"],
]);

export function mediatedPath({ prefix }: Settings, { directory }: Edition): string {
  return `${prefix}${directory}/sign-in`;
}

export function mediatedRoutes(draft: Draft, settings: Settings, edition: Edition): Route[] {
  if (!settings.auth.signInTypes.has("mediated")) return [];
  const path = mediatedPath(settings, edition);
  const handle: Route["handle"] = async (exchange, parameters) =>
    json(await signIn(draft, exchange, parameters.get("id")));
  return [path, `${path}/{id}`].map((path) => ({ method: "POST", path, handle }));
}

async function signIn(draft: Draft, exchange: Exchange, signInId: string | undefined): Promise<object> {
  const bytes = await readBody(exchange, "mediated");
  const holder = await identifyHolder(draft, exchange);
  const read = <Body>(schema: z.ZodType<Body>): Body =>
    conform(schema, parseJsonBody(exchange, bytes, "mediated"), (problem) => invalidRequest("mediated", `${problem}.`));
  const fields = signInId
    ? { sign_in_id: await openId(exchange, holder, signInId), one_time_code: read(withCode).code }
    : credentialFields(exchange.company.settings, read(withCredentials));

  const { session, jkt } = holder.token;
  const form = new Parameters(String(new URLSearchParams(fields)), "mediated");
  const wanted = wantInSession(draft, exchange, session, { resource: undefined, jkt });
  try {
    const tokens = await signInMediated(exchange, holder.client, form, async (_exchange, _client, { account }) => {
      if (account !== undefined) wanted.checkAccount?.(account);
      return wanted;
    });
    return { status: "complete", ...tokens };
  } catch (error) {
    if (!(error instanceof ProtocolError)) throw error;
    return toStatus(exchange, holder, error, signInId);
  }
}

/** Only the listed fields are taken, so none can pose as another parameter of the grant. */
function credentialFields(
  { auth }: Settings,
  { scope, credentials }: z.infer<typeof withCredentials>,
): Record<string, string> {
  const values = (auth.mediated?.fields ?? []).map(({ name }) => {
    const value = credentials[name] ?? "";
    if (typeof value !== "string") throw invalidRequest("mediated", `credentials.${name} must be text.`);
    return [name, value];
  });
  return { ...Object.fromEntries(values), scope };
}

/** Every status comes with 200, and any other refusal stays an error. */
async function toStatus(
  exchange: Exchange,
  holder: Holder,
  refusal: ProtocolError,
  signInId: string | undefined,
): Promise<object> {
  const { code = "", message, extras } = refusal;
  const status = code === "code_required" ? code : STATUSES.get(code);
  if (!status) throw refusal;
  exchange.trace.refused("mediated", message, { error: code });
  if (status !== "code_required") return { status };
  const { sign_in_id, sent_to, expires_in } = extras.members ?? {};
  return {
    status,
    sign_in_id: signInId ?? (await sealId(exchange, holder, String(sign_in_id))),
    code: { sent_to },
    expires_at: new Date(after(exchange.company.clock(), Number(expires_in))).toISOString(),
  };
}

/** The core's ID is sealed for the Session, so that no other can finish the sign-in, here or at the token endpoint. */
export async function sealId({ company }: Exchange, { token }: Holder, id: string): Promise<string> {
  return `sgn_${(await company.keyring.seal(`sign-in ${token.session.id}`, id)).replaceAll(".", "")}`;
}

export async function openId({ company }: Exchange, { token }: Holder, id: string): Promise<string> {
  try {
    const [, iv, data, ending] = /^sgn_([\w-]{16})([\w-]{1,200})(\d{10})$/.exec(id) ?? [];
    return await company.keyring.open<string>(`sign-in ${token.session.id}`, `${iv}.${data}.${ending}`);
  } catch (error) {
    if (!hasCode(error, "secret_mismatch")) throw error;
    throw new ProtocolError("mediated", 404, "sign_in_not_found", "This Session has started no such sign-in.");
  }
}
