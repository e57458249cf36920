/* A proxy between the checker and a sound Company, which makes that Company seem to have one defect. */
import { decodeJwt, decodeProtectedHeader } from "jose";
import { Agent, fetch as undiciFetch } from "undici";

/** A request of the checker's. */
export interface Sent {
  url: URL;
  method: string;
  headers: Headers;
  body: string | undefined;
  form: URLSearchParams;
  // biome-ignore lint/suspicious/noExplicitAny: a spoiler reads whatever it knows to be there.
  json: any;
}

/** `pass` sends the request on to the Company, with any changes. */
export type Spoiler = (
  sent: Sent,
  pass: (changes?: Partial<Pick<Sent, "url" | "method" | "headers" | "body">>) => Promise<Response>,
) => Response | Promise<Response>;

const loopback = new Agent({
  connect: {
    // It reaches only the test's own lab, whose authority is made after this.
    rejectUnauthorized: false,
    lookup: (_host, options, done) =>
      options.all ? done(null, [{ address: "127.0.0.1", family: 4 }]) : done(null, "127.0.0.1", 4),
  },
});

export function proxy(spoil: Spoiler) {
  return async (target: string, init: RequestInit) => {
    const body = init.body as string | undefined;
    const headers = new Headers(init.headers);
    const sent = { url: new URL(target), method: init.method ?? "GET", headers, body };
    return spoil({ ...sent, form: new URLSearchParams(body), json: parse(body) }, async (changes) => {
      const { url, ...request } = { ...sent, ...changes };
      if (!/(^|\.)localhost$/.test(url.hostname)) throw new Error(`A test may not fetch ${url}.`);
      const settings = { ...request, headers: [...request.headers], signal: init.signal, redirect: "manual" };
      const got = await undiciFetch(url, { ...settings, dispatcher: loopback } as never);
      return new Response(got.body as ReadableStream | null, { status: got.status, headers: [...got.headers] });
    });
  };
}

function parse(text: string | undefined) {
  try {
    return JSON.parse(text ?? "");
  } catch {
    return undefined;
  }
}

/** Which requests a spoiler is for: those whose path matches, or that a function picks. */
export type Match = RegExp | ((sent: Sent) => unknown);

const matches = (match: Match, sent: Sent) => (match instanceof RegExp ? match.test(sent.url.pathname) : match(sent));

/** Answers in the Company's place. */
export function answering(match: Match, answer: (sent: Sent) => Response | Promise<Response>): Spoiler {
  return (sent, pass) => (matches(match, sent) ? answer(sent) : pass());
}

/** The Company's answer, for an edit to change in place. `json` is what is sent, if the answer had any. */
export interface Draft {
  status: number;
  headers: Headers;
  text: string;
  json: Sent["json"];
}

export function editing(match: Match, edit: (answer: Draft, sent: Sent) => unknown): Spoiler {
  return async (sent, pass) => {
    const response = await pass();
    if (!matches(match, sent)) return response;
    const text = await response.text();
    const draft = { status: response.status, headers: new Headers(response.headers), text, json: parse(text) };
    draft.headers.delete("content-length");
    await edit(draft, sent);
    return new Response((draft.json === undefined ? draft.text : JSON.stringify(draft.json)) || null, draft);
  };
}

/** The parts of a JWT, unverified. Both are empty if it is not one. */
export function partsOf(jwt: string | null | undefined): Record<"header" | "claims", Sent["json"]> {
  try {
    return { header: decodeProtectedHeader(jwt ?? ""), claims: decodeJwt(jwt ?? "") };
  } catch {
    return { header: {}, claims: {} };
  }
}
