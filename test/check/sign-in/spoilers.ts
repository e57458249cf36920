import { editing, type Match, partsOf, type Sent, type Spoiler } from "../proxy.ts";

export const TOKENS = { access_token: "planted", token_type: "Bearer", refresh_token: "planted" };

export const grant = (type: string) => (sent: Sent) => sent.form.get("grant_type")?.endsWith(type);
export const isPush = (sent: Sent) => sent.form.has("code_challenge");
export const isDeviceRequest = (sent: Sent) =>
  sent.form.has("scope") && /device/.test(sent.url.pathname) && sent.form.has("client_id");
export const isRevocation = (sent: Sent) => sent.form.has("token");
export const isAuthorization = (sent: Sent) => sent.method === "GET" && sent.url.searchParams.has("client_id");
export const assertionOf = (sent: Sent) => partsOf(sent.form.get("client_assertion"));
export const proofOf = (sent: Sent) => partsOf(sent.headers.get("dpop"));

/** The Company accepts what it should refuse: all such requests, or those whose refusal gives this `reason`. */
export function overlooking(match: Match, reason = /(?:)/, json: object = TOKENS): Spoiler {
  return editing(match, (answer) => {
    if (answer.status >= 400 && reason.test(answer.text)) Object.assign(answer, { status: 200, json });
  });
}

/** It answers with `to` in place of the error `from`. */
export function miscoding(match: Match, from: string, to: string, status = 400): Spoiler {
  return editing(match, (answer) => {
    if (answer.json?.error === from) Object.assign(answer, { status, json: { error: to } });
  });
}

export function refusing(match: (sent: Sent) => unknown, error: string): Spoiler {
  return (sent, pass) => (match(sent) ? Response.json({ error }, { status: 400 }) : pass());
}

/** It reads an authorization request as if `mend` had been done to it. */
export function mending(mend: (query: URLSearchParams) => unknown): Spoiler {
  return (sent, pass) => {
    const url = new URL(sent.url);
    if (isAuthorization(sent)) mend(url.searchParams);
    return pass({ url });
  };
}

/** The same for a form. */
export function rereading(match: (sent: Sent) => unknown, mend: (form: URLSearchParams) => unknown): Spoiler {
  return (sent, pass) => {
    if (!match(sent)) return pass();
    mend(sent.form);
    return pass({ body: sent.form.toString() });
  };
}

/** Changes the query of the redirect back to the Agent. */
export function returning(edit: (query: URLSearchParams) => unknown): Spoiler {
  return editing(/./, ({ headers }) => {
    const url = URL.parse(headers.get("location") ?? "");
    if (!url?.searchParams.has("iss")) return;
    edit(url.searchParams);
    headers.set("location", url.href);
  });
}

export const redirectTo = (location: string) => new Response(null, { status: 303, headers: { location } });

/** After an answer that `isFatal` picks, it has lost every refresh token issued before. */
export function losingTokens(isFatal: (sent: Sent, status: number) => unknown): Spoiler {
  const [issued, lost] = [new Set<string>(), new Set<string>()];
  const watch = editing(/./, ({ json, status }, sent) => {
    if (isFatal(sent, status)) for (const token of issued) lost.add(token);
    if (json?.refresh_token) issued.add(json.refresh_token);
  });
  return (sent, pass) =>
    lost.has(sent.form.get("refresh_token") ?? "")
      ? Response.json({ error: "invalid_grant" }, { status: 400 })
      : watch(sent, pass);
}
