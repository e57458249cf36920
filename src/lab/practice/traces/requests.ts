import { decodeJwt } from "jose";
import { maskClientId } from "./masks.ts";

const PROTOCOL_PATH = /^\/(poppy|\.well-known)(\/|$)/;
const PROTOCOL_HEADERS = ["poppy-session", "poppy-version", "authorization", "dpop"];
const MAX_FORM_BYTES = 32 * 1024;

/** A person's own browsing is not listed. A script that asks for a wrong path is, since it probably meant an endpoint. */
export function isOfProtocol({ url, headers }: Request, status: number): boolean {
  if (PROTOCOL_PATH.test(new URL(url).pathname) || PROTOCOL_HEADERS.some((name) => headers.has(name))) return true;
  return (status === 404 || status === 405) && !headers.has("sec-fetch-dest");
}

/** Who a request says it is from, so that an Agent also finds those of its requests that did not verify. */
export async function claimedClient(request: Request): Promise<string | undefined> {
  const { headers, url } = request;
  const isSmallForm =
    headers.get("content-type")?.startsWith("application/x-www-form-urlencoded") &&
    Number(headers.get("content-length") ?? Number.NaN) <= MAX_FORM_BYTES;
  const fields = new URLSearchParams(isSmallForm ? await request.clone().text() : new URL(url).search);
  const jwt = headers.get("poppy-session") ?? fields.get("client_assertion") ?? fields.get("assertion");
  return maskClientId(fields.get("client_id") ?? issuerOf(jwt));
}

function issuerOf(jwt: string | null): unknown {
  try {
    return decodeJwt(jwt ?? "").iss;
  } catch {
    return undefined;
  }
}

/** For a refusal that no step explains. Of the body, it takes only the error code. */
export async function explainStatus(response: Response): Promise<{ error: string | null; reason: string }> {
  const { status, headers } = response;
  const isJson = headers.get("content-type")?.includes("json");
  const body = isJson
    ? await response
        .clone()
        .json()
        .catch(() => undefined)
    : undefined;
  const error = typeof body?.error === "string" && /^[a-z_]{1,40}$/.test(body.error) ? body.error : null;
  const reasons: Record<string, string> = {
    approval_required: "This needs the User's approval of the proposed terms.",
    404: "There is nothing at this path. The store's poppy.json leads to every endpoint.",
    405: `This path takes ${headers.get("allow") ?? "another method"}.`,
  };
  const known = error === "approval_required" ? error : status;
  return { error, reason: reasons[known] ?? `The store answered ${error ?? `with status ${status}`}.` };
}
