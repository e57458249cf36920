/* A public Company made by hand, behind a stand-in transport: no request of these tests leaves the process. */
import type { CheckCompanyOptions } from "../../src/check/company/options.ts";
import { checkCompany } from "../../src/check/company/run.ts";
import type { Report } from "../../src/check/report.ts";

export const WELL_KNOWN = "https://shop.example/.well-known/poppy.json";
export const DOCUMENT = {
  protocol_version: "1.0",
  organization: { name: "Shop", domain: "shop.example" },
  agent: { protocols: [{ type: "poppy", endpoint: "https://shop.example/conversations", description: "Help" }] },
  apis: [{ type: "openapi", url: "https://shop.example/openapi.json", description: "Orders" }],
};

export type Peer = (url: string, init: RequestInit) => Response | undefined | Promise<Response | undefined>;

/** Where `peer` has no answer, the Company serves its document and nothing else. */
export function transport(peer: Peer = () => undefined) {
  const sent: { url: string; at: number; headers: Headers }[] = [];
  async function dangerouslyFetch(url: string, init: RequestInit) {
    sent.push({ url, at: Date.now(), headers: new Headers(init.headers) });
    const usual = url === WELL_KNOWN ? Response.json(DOCUMENT) : new Response(null, { status: 404 });
    return (await peer(url, init)) ?? usual;
  }
  return { sent, network: { dangerouslyFetch } };
}

export async function checkPeer(peer?: Peer, options: Partial<CheckCompanyOptions> = {}) {
  const { sent, network } = transport(peer);
  const crashes: unknown[] = [];
  const onError = (error: unknown) => crashes.push(error);
  return { ...(await checkCompany({ target: "shop.example", network, onError, ...options })), sent, crashes };
}

export const resultOf = ({ checks }: Report, id: string) => checks.find((check) => check.id === id);

/** Terminal escapes, a C1 control, bidi controls, markup, and what XML cannot hold. */
export const NASTY =
  '\x1b[2J\x1b]0;x\x07\x9b31m\u202e\u2066\0\r\n\ud800\uffff]]></failure><script>alert(1)</script>"><img src=x>&x;';
export const STEERING = /(?!\n)[\p{Cc}\p{Cs}\p{Bidi_Control}]/u;
