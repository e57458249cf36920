import { type Agent, hash, Key, random } from "../torture/agent.ts";
import { headerValues, type Outgoing, type Reply } from "./connection.ts";
import { bodyOf, type Call, type Send } from "./load.ts";
import { ORIGIN, ordersOf, SCOPE } from "./shop.ts";

const FORM = { "content-type": "application/x-www-form-urlencoded" };

export interface Endpoints {
  authorization: string;
  token: string;
  orders: string;
}

export interface Tokens {
  access_token: string;
  refresh_token: string;
}

/** 3: reads the Company's documents. */
export async function discover(send: Send, origin: string = ORIGIN): Promise<Endpoints> {
  const read = async <Body>(url = ""): Promise<Body> => bodyOf(await send({ method: "GET", url }));
  const poppy = await read<{ apis: { type: string; url: string }[] }>(`${origin}/.well-known/poppy.json`);
  const issuer = await read<{ authorization_endpoint: string; token_endpoint: string }>(
    `${origin}/.well-known/oauth-authorization-server`,
  );
  const api = await read<{ servers: [{ url: string }] }>(poppy.apis.find(({ type }) => type === "openapi")?.url);
  const orders = `${api.servers[0].url}/orders`;
  return { authorization: issuer.authorization_endpoint, token: issuer.token_endpoint, orders };
}

/** One User of the Agent, with an account, a delegated key and a Session. */
export class User {
  readonly agent: Agent;
  readonly account: string = `customer-${random().slice(0, 16)}`;
  readonly key: Key = new Key();
  readonly sub: string = random();
  readonly sid: string = random();
  readonly #delegation: string;

  constructor(agent: Agent) {
    this.agent = agent;
    const claims = { iss: agent.clientId, cnf: { jwk: this.key.jwk } };
    this.#delegation = agent.key.sign({ typ: "poppy-delegation+jwt" }, claims, 12 * 3600);
  }

  /** 5.2: a signed-in read of the User's orders. */
  read(url: string, { access_token }: Tokens): Call {
    const { agent, sub, sid } = this;
    const claims = { iss: agent.clientId, aud: ORIGIN, sub, sid, htm: "GET", htu: url, ath: hash(access_token) };
    const headers = {
      "poppy-session": this.key.sign({ typ: "poppy-session+jwt", poppy_dlg: this.#delegation }, claims),
      "poppy-version": "1.0",
      authorization: `Bearer ${access_token}`,
    };
    return { method: "GET", url, headers, isCorrect: (reply) => this.hasOrdersIn(reply) };
  }

  hasOrdersIn({ status, text }: Reply): boolean {
    return status === 200 && text === JSON.stringify(ordersOf(this.account));
  }

  /** 4.1: a form with the client's assertion. */
  authenticated(url: string, fields: Record<string, string>): Outgoing {
    const { clientId, key } = this.agent;
    const form = new URLSearchParams({
      client_id: clientId,
      client_assertion_type: "urn:ietf:params:oauth:client-assertion-type:jwt-bearer",
      client_assertion: key.sign({}, { iss: clientId, sub: clientId, aud: new URL(url).origin }, 60),
      ...fields,
    });
    return { method: "POST", url, headers: FORM, body: String(form) };
  }

  /** 4.2: Direct Sign-In, through the consent page. */
  async signIn(endpoints: Endpoints, send: Send): Promise<Tokens> {
    const [code_verifier, redirect_uri] = [random(), this.agent.redirectUri];
    const query = new URLSearchParams({
      response_type: "code",
      client_id: this.agent.clientId,
      redirect_uri,
      scope: SCOPE,
      state: random(),
      code_challenge: hash(code_verifier),
      code_challenge_method: "S256",
    });
    const back = await this.consent(`${endpoints.authorization}?${query}`, send);
    const code = URL.parse(back)?.searchParams.get("code") ?? "";
    const fields = { grant_type: "authorization_code", code, code_verifier, redirect_uri };
    return bodyOf(await send(this.authenticated(endpoints.token, fields)));
  }

  /** Gives where the browser is sent back to. */
  async consent(url: string, send: Send): Promise<string> {
    const login = `customer=${this.account}`;
    const page = await send({ method: "GET", url, headers: { cookie: login } });
    const [, action = "", ticket = ""] = /action="([^"]*)".*?name="ticket" value="([^"]*)"/s.exec(page.text) ?? [];
    const cookie = [login, ...headerValues(page, "set-cookie").map((line) => line.split(";")[0])].join("; ");
    const back = await send({
      method: "POST",
      url: new URL(action, url).href,
      headers: { ...FORM, cookie, origin: new URL(url).origin },
      body: String(new URLSearchParams({ ticket, scope: SCOPE, decision: "allow" })),
    });
    return headerValues(back, "location")[0] ?? "";
  }
}
