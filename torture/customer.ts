import { hash, Key, random } from "./agent.ts";
import type { Dice } from "./dice.ts";
import { bodyOf, type Outgoing, type Reply, type Route } from "./network.ts";
import type { World } from "./world.ts";

const FORM = { "content-type": "application/x-www-form-urlencoded" };

export interface Tokens {
  access_token: string;
  refresh_token: string;
}

export interface Grant {
  name: string;
  /** It is revoked from the moment that the driver has read the Company's acknowledgement. */
  state: "live" | "revoking" | "revoked" | "lost";
  tokens: Tokens;
}

/** One User of the Agent, with an account and a Session. Every answer to a token of theirs is judged here. */
export class Customer {
  readonly world: World;
  readonly account: string;
  readonly grants: Grant[] = [];
  readonly #key = new Key();
  readonly #session = { sub: random(), sid: random() };
  readonly #delegation: string;

  constructor(world: World, account: string) {
    const { key, clientId } = world.agent;
    this.world = world;
    this.account = account;
    const claims = { iss: clientId, cnf: { jwk: this.#key.jwk } };
    this.#delegation = key.sign({ typ: "poppy-delegation+jwt" }, claims, 12 * 3600);
  }

  get grant(): Grant {
    return this.grants.at(-1) as Grant;
  }

  /** 5.2. A refused token gives nothing, since it says nothing about what was asked for. */
  async call(outgoing: Outgoing, via: Route): Promise<Reply | undefined> {
    const reply = await this.callWith(this.grant, this.grant.tokens, outgoing, via);
    return reply?.status === 401 ? undefined : reply;
  }

  callWith(grant: Grant, { access_token }: Tokens, outgoing: Outgoing, via: Route): Promise<Reply | undefined> {
    const { agent, endpoints } = this.world;
    const binding = { htm: outgoing.method, htu: outgoing.url.split("?")[0], ath: hash(access_token) };
    const claims = { iss: agent.clientId, aud: endpoints.issuer, ...this.#session, ...binding };
    const headers = {
      "poppy-session": this.#key.sign({ typ: "poppy-session+jwt", poppy_dlg: this.#delegation }, claims),
      "poppy-version": "1.0",
      "poppy-extensions": '"operations";v="3"',
      authorization: `Bearer ${access_token}`,
      ...(outgoing.body && { "content-type": "application/json" }),
      ...outgoing.headers,
    };
    return this.#present(grant, { ...outgoing, headers }, via, ({ status }) => status === 401);
  }

  /** 4.4. */
  refreshWith(grant: Grant, { refresh_token }: Tokens, via: Route): Promise<Reply | undefined> {
    const outgoing = this.authenticated(this.world.endpoints.token, { grant_type: "refresh_token", refresh_token });
    return this.#present(grant, outgoing, via, (reply) => bodyOf<{ error: string }>(reply).error === "invalid_grant");
  }

  /** 4.1: a form with the client's assertion. */
  authenticated(url: string, fields: Record<string, string>): Outgoing {
    const { clientId, key } = this.world.agent;
    const form = new URLSearchParams({
      client_id: clientId,
      client_assertion_type: "urn:ietf:params:oauth:client-assertion-type:jwt-bearer",
      client_assertion: key.sign({}, { iss: clientId, sub: clientId, aud: this.world.endpoints.issuer }, 60),
      ...fields,
    });
    return { method: "POST", url, headers: FORM, body: String(form) };
  }

  /** 4.2. A code is good once, so a sign-in that is cut off starts again. */
  async signIn(dice: Dice): Promise<void> {
    const name = `${this.account}/grant-${this.grants.length + 1}`;
    const reply = await this.world.network.insist(dice, name, (via) => this.#trySignIn(via));
    if (reply.status !== 200) throw new Error(`${name} was refused: ${reply.status} ${reply.text.slice(-300)}`);
    this.grants.push({ name, state: "live", tokens: JSON.parse(reply.text) });
  }

  async #trySignIn({ replica }: Route): Promise<Reply | undefined> {
    const { agent, endpoints, network } = this.world;
    const [code_verifier, redirect_uri] = [random(), agent.redirectUri];
    const query = new URLSearchParams({
      response_type: "code",
      client_id: agent.clientId,
      redirect_uri,
      scope: "pay",
      state: random(),
      code_challenge: hash(code_verifier),
      code_challenge_method: "S256",
      prompt: "consent",
    });
    const login = `customer=${this.account}`;
    const url = `${endpoints.authorization}?${query}`;
    const page = await network.send({ method: "GET", url, headers: { cookie: login } }, { replica });
    if (page?.status !== 200) return page;

    const [, action = "", ticket = ""] = /action="([^"]*)".*?name="ticket" value="([^"]*)"/s.exec(page.text) ?? [];
    const cookie = [login, ...(page.headers["set-cookie"] ?? []).map((line) => line.split(";")[0])].join("; ");
    const headers = { ...FORM, cookie, origin: new URL(url).origin };
    const body = String(new URLSearchParams({ ticket, scope: "pay", decision: "allow" }));
    const consent = { method: "POST", url: new URL(action, url).href, headers, body } as const;
    const back = await network.send(consent, { replica: replica + 1 });
    if (!back?.headers.location) return back;

    const code = new URL(back.headers.location).searchParams.get("code") ?? "";
    const fields = { grant_type: "authorization_code", code, code_verifier, redirect_uri };
    return network.send(this.authenticated(endpoints.token, fields), { replica: replica + 2 });
  }

  async #present(
    grant: Grant,
    outgoing: Outgoing,
    via: Route,
    isRefusal: (reply: Reply) => boolean,
  ): Promise<Reply | undefined> {
    const { network, findings } = this.world;
    const wasRevoked = grant.state === "revoked";
    const reply = await network.send(outgoing, via);
    if (!reply) return undefined;
    const isRefused = isRefusal(reply);
    if (wasRevoked) findings.check("revokedHonoured", grant.name, isRefused);
    if (grant.state === "live") {
      findings.check("grantLost", grant.name, !isRefused);
      if (isRefused) grant.state = "lost";
    }
    return reply;
  }
}
