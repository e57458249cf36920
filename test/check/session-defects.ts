import { compactVerify, importJWK } from "jose";
import type { Defect } from "./planting.ts";
import { editing, partsOf, type Sent, type Spoiler } from "./proxy.ts";

/** A request's Session JWT and delegation, unverified. */
function read(sent: Sent) {
  const compact = sent.headers.get("poppy-session");
  const jwt = partsOf(compact);
  return { ...jwt, sent, compact, delegation: partsOf(jwt.header.poppy_dlg), now: Date.now() / 1000 };
}

type Picks = (request: ReturnType<typeof read>) => unknown;

const refusal = (error = "invalid_session") => Response.json({ error }, { status: 400 });
const isJwt = (sent: Sent) => partsOf(sent.headers.get("poppy-session")).claims.iss !== undefined;

/** Lets in the JWTs with one flaw, which the Company refuses. */
function overlooking(picks: Picks): Spoiler {
  return async (sent, pass) => (isJwt(sent) && (await picks(read(sent))) ? Response.json({}) : pass());
}

function refusing(picks: Picks, error?: string): Spoiler {
  return async (sent, pass) => (isJwt(sent) && (await picks(read(sent))) ? refusal(error) : pass());
}

/** Lets in what the Company refuses for this reason, where the request alone does not show the flaw. */
function excusing(reason: RegExp): Spoiler {
  return editing(isJwt, (answer) => {
    if (reason.test(answer.json?.error_description ?? "")) Object.assign(answer, { status: 200, json: {} });
  });
}

/** Picks a request whose `key` was seen before with another `value`. */
function changed(key: Picks, value: Picks): Picks {
  const seen = new Map();
  return (request) => {
    if (!seen.has(key(request))) seen.set(key(request), value(request));
    return seen.get(key(request)) !== value(request);
  };
}

async function isSignedBy(compact: string, jwk: object | undefined) {
  if (!jwk) return false;
  return compactVerify(compact, await importJWK(jwk, "ES256")).then(
    () => true,
    () => false,
  );
}

/** What the checker's own host serves. */
async function fetchOwn(url: string, pass: Parameters<Spoiler>[1]) {
  return pass({ url: new URL(url), headers: new Headers() });
}

function byMetadata(
  picks: (metadata: Sent["json"], status: number, request: ReturnType<typeof read>) => unknown,
  answer: () => Response,
): Spoiler {
  return async (sent, pass) => {
    if (!isJwt(sent)) return pass();
    const response = await fetchOwn(read(sent).claims.iss, pass);
    const metadata = await response.json().catch(() => ({}));
    return picks(metadata, response.status, read(sent)) ? answer() : pass();
  };
}

const admitted = () => Response.json({});
const isHeaderless = (sent: Sent) => sent.headers.has("poppy-version") && !sent.headers.has("poppy-session");
const header = (name: string) => (request: ReturnType<typeof read>) => request.sent.headers.get(name);
const [versionOf, extensionsOf, tokenOf] = [
  header("poppy-version"),
  header("poppy-extensions"),
  header("authorization"),
];
const lifetimeOf = ({ delegation: { claims } }: ReturnType<typeof read>) => claims.exp - claims.iat;

function limitedOnce(): Spoiler {
  let count = 0;
  return (_, pass) => (count++ === 0 ? new Response(null, { status: 429 }) : pass());
}

function keepingAccounts(): Picks {
  const signedIn = new Set();
  return (request) => (tokenOf(request) ? !signedIn.add(request.claims.sid) : signedIn.has(request.claims.sid));
}

export const SESSION_DEFECTS: Record<string, Defect | Defect[]> = {
  "session.accepted": ["cookie", "signature"].map((name) => refusing(({ sent }) => !sent.headers.has(name))),
  "session.verified": (sent, pass) => (sent.url.pathname.endsWith("/menu") ? admitted() : pass()),
  "session.error": editing(/./, (answer) => {
    if (answer.json?.error === "invalid_session") answer.status = 401;
  }),
  "session.missing": (sent, pass) => (isHeaderless(sent) ? new Response(null, { status: 401 }) : pass()),
  "session.in-url": ({ url, headers }, pass) => {
    const jwt = url.searchParams.get("poppy_session");
    if (jwt) headers.set("poppy-session", jwt);
    return pass({ headers });
  },
  "session.unknown-claims": [
    refusing(({ claims }) => claims.x_check),
    refusing(({ delegation }) => delegation.claims.x_check),
  ],
  "session.agent-id": refusing(({ claims }) => claims.agent_id),
  "session.parallel": refusing(
    changed(
      ({ claims }) => claims.sub,
      ({ claims }) => claims.sid,
    ),
    "session_ended",
  ),
  "session.sid-per-user": refusing(
    changed(
      ({ claims }) => claims.sid,
      ({ claims }) => claims.sub,
    ),
  ),
  "session.one-user": ["sub", "agent_id"].map((name) =>
    overlooking(
      changed(
        ({ claims }) => claims.sid,
        ({ claims }) => claims[name],
      ),
    ),
  ),
  "session.signature": [
    overlooking(async ({ compact, delegation }) => !(await isSignedBy(compact ?? "", delegation.claims.cnf.jwk))),
    overlooking(({ compact, header }) => isSignedBy(compact ?? "", header.jwk)),
  ],
  "session.algorithm": overlooking(({ header }) => header.alg === "none"),
  "session.type": overlooking(({ header }) => header.typ === "dpop+jwt"),
  "session.audience": [
    overlooking(({ claims, sent }) => claims.aud === `${sent.url.origin}/`),
    overlooking(({ claims }) => Array.isArray(claims.aud)),
  ],
  "session.method": overlooking(({ claims, sent }) => claims.htm !== sent.method),
  "session.url": [
    overlooking(({ claims, sent }) => claims.htu?.endsWith(sent.url.pathname)),
    overlooking(({ claims, sent }) => claims.htu?.startsWith(sent.url.href)),
  ],
  "session.url-query": refusing(({ claims, sent }) => claims.htu !== sent.url.href),
  "session.age": [
    overlooking(({ claims, now }) => claims.iat < now - 600),
    overlooking(({ claims, now }) => claims.iat > now + 600),
  ],
  "session.subject": overlooking(({ claims }) => !claims.sub),
  "session.stray-hash": overlooking((request) => request.claims.ath && !tokenOf(request)),
  "session.replay": excusing(/jti|used/),
  "session.token-hash": overlooking((request) => tokenOf(request) && !request.claims.ath),
  "session.token-owner": excusing(/another Agent's/),
  "session.no-account": overlooking(({ claims }) => claims.scope?.includes("orders:read")),
  "session.signed-out-again": overlooking(keepingAccounts()),
  "session.retry-after": [limitedOnce(), { version: "0.1", spoil: limitedOnce() }],

  "delegation.required": overlooking(({ header }) => !header.poppy_dlg),
  "delegation.signature": [
    overlooking(({ header, delegation }) => isSignedBy(header.poppy_dlg, delegation.header.jwk)),
    overlooking(
      changed(
        ({ delegation }) => delegation.claims.jti,
        ({ header }) => header.poppy_dlg,
      ),
    ),
  ],
  "delegation.key-id": overlooking(
    changed(
      ({ claims }) => claims.iss,
      ({ delegation }) => delegation.header.kid,
    ),
  ),
  "delegation.type": overlooking(({ delegation }) => delegation.header.typ === "JWT"),
  "delegation.issuer": overlooking(({ claims, delegation }) => delegation.claims.iss !== claims.iss),
  "delegation.expired": overlooking(({ delegation, now }) => delegation.claims.exp < now),
  "delegation.too-long": overlooking(({ delegation, now }) => delegation.claims.exp < now + 86_400),
  "delegation.whole-day": refusing((request) => lifetimeOf(request) >= 86_400),
  "delegation.thumbprint": overlooking(
    changed(
      ({ delegation }) => delegation.claims.cnf.jwk.x,
      ({ header }) => header.kid,
    ),
  ),
  "delegation.new-key": refusing(
    changed(
      ({ claims }) => claims.sid,
      ({ header }) => header.kid,
    ),
  ),
  "delegation.ps384": refusing(({ delegation }) => delegation.header.alg !== "ES256"),

  "client.id": byMetadata((metadata, _, { claims }) => metadata.client_id !== claims.iss, admitted),
  "client.redirect": byMetadata((_, status) => status === 302, admitted),
  "client.unavailable": byMetadata((_, status) => status === 404, admitted),
  "client.own-keys": overlooking(
    changed(
      ({ delegation }) => delegation.header.kid,
      ({ claims }) => claims.iss,
    ),
  ),
  "client.several-keys": async (sent, pass) => {
    if (!isJwt(sent)) return pass();
    const { claims, delegation } = read(sent);
    const { jwks_uri }: Sent["json"] = await (await fetchOwn(claims.iss, pass)).json();
    const { keys }: Sent["json"] = await (await fetchOwn(jwks_uri, pass)).json();
    return keys[0].kid === delegation.header.kid ? pass() : refusal();
  },
  "client.unknown-fields": byMetadata((metadata) => metadata.x_check, refusal),

  "version.required": overlooking((request) => !versionOf(request)),
  "version.unsupported": overlooking((request) => versionOf(request)?.startsWith("1")),
  "version.later-minor": refusing((request) => versionOf(request) !== "1.0", "version_unsupported"),
  "version.unknown-extensions": refusing((request) => extensionsOf(request)?.includes("example"), "invalid_request"),
  "version.broken-extensions": refusing((request) => extensionsOf(request)?.endsWith("("), "invalid_request"),
};
