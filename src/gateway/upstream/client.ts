import { Refusal } from "papaver/company";
import { type ApiRequest, BadArguments } from "../../openapi/requests.ts";
import { messageOf } from "../../protocol/errors.ts";
import type { Json, JsonObject } from "../../protocol/json.ts";
import { SECOND } from "../../protocol/time.ts";
import type { Upstream } from "../plan.ts";
import { isRead } from "../routes.ts";
import { IDENTITY_HEADER } from "./headers.ts";
import type { Principal, Signer } from "./identity.ts";
import { contentOf, isRefusal, isSuccess, refusalOf, UpstreamFault, UpstreamOutage } from "./replies.ts";
import type { Target } from "./target.ts";
import { NoReply, type Reply, Wire } from "./wire.ts";

/** A shorter value of a header is no secret, and would be found in innocent messages. */
const MIN_SECRET_LENGTH = 8;

export interface Errand {
  target: Target;
  input: JsonObject;
  principal: Principal;
  /** Whether the served operation needs a scope. No other gets the customer's own token. */
  isScoped: boolean;
  /** A quote changes nothing, whatever its method. */
  isQuote?: boolean;
  ifMatch?: string | undefined;
}

/** The upstream said yes, or a definite no. */
export type Verdict =
  { status: number; refusal: Refusal } | { status: number; refusal?: undefined; result?: Json | undefined };

export interface ClientOptions {
  upstream: Upstream;
  signer: Signer;
  withToken(account: string, send: (token: string) => Promise<Reply>): Promise<Reply>;
  onError(error: unknown): void;
}

/** Asks the upstream on a caller's behalf. Whatever it throws but a `Refusal` or a `TryAgain` leaves the outcome of a write open. */
export class UpstreamClient {
  readonly #options: ClientOptions;
  readonly #wire: Wire;

  constructor(options: ClientOptions) {
    this.#options = options;
    this.#wire = new Wire(new URL(options.upstream.url));
  }

  /** The result, or a throw. */
  async call(errand: Errand): Promise<Json | undefined> {
    const verdict = await this.ask(errand);
    if (verdict.refusal) throw verdict.refusal;
    return verdict.result;
  }

  async ask(errand: Errand): Promise<Verdict> {
    const { operation } = errand.target;
    const { onError, upstream } = this.#options;
    const id = errand.principal.operationId;
    const fault = (what: string, Kind: new (message: string) => Error = UpstreamFault): Error =>
      new Kind(`${operation.name}${id ? ` (${id})` : ""}: ${what}.`);
    const isHarmless = errand.isQuote || isRead(operation);
    const secrets = Object.values(upstream.headers).flatMap((value) => value.split(" "));

    const reply = await this.#send(errand, secrets).catch((error: unknown) => {
      if (error instanceof BadArguments) throw new Refusal("bad_request", error.message, { status: 400 });
      if (!(error instanceof NoReply)) throw error;
      const what = `no answer from the upstream: ${error.message}`;
      throw fault(what, isHarmless || !error.mayHaveArrived ? UpstreamOutage : UpstreamFault);
    });

    const { status } = reply;
    if (status === 408 || status === 429 || (isHarmless && status >= 499)) {
      throw fault(`the upstream answered ${status}`, UpstreamOutage);
    }
    if (status === 401) onError(fault("the upstream answered 401. Check upstream.identity and upstream.headers"));
    if (isRefusal(reply)) {
      return {
        status,
        refusal: refusalOf(
          reply,
          secrets.filter(({ length }) => length >= MIN_SECRET_LENGTH),
        ),
      };
    }
    if (!isSuccess(reply))
      throw fault(`the upstream answered ${status}${status < 400 ? ", which is not followed" : ""}`);
    try {
      return { status, result: contentOf(reply) };
    } catch (error) {
      const failure = fault(`the upstream's answer ${messageOf(error)}`);
      if (isHarmless) throw failure;
      // The write did happen, so only its result is lost.
      onError(failure);
      return { status };
    }
  }

  close(): Promise<void> {
    return this.#wire.close();
  }

  /** Adds the credential that it sends to `secrets`. */
  async #send({ target, input, principal, isScoped, ifMatch }: Errand, secrets: string[]): Promise<Reply> {
    const { upstream, signer, withToken } = this.#options;
    const { account, operationId } = principal;
    const request: ApiRequest = target.request(input);
    const signal = AbortSignal.timeout(Math.ceil(upstream.timeoutSeconds * SECOND));
    const headers = {
      "user-agent": "papaver-gateway",
      ...request.headers,
      ...upstream.headers,
      ...(operationId && { "idempotency-key": operationId }),
      ...(ifMatch && { "if-match": ifMatch }),
    };
    const sendWith = (name: string, scheme: string, credential: string): Promise<Reply> => {
      secrets.push(credential);
      return this.#wire.send({ ...request, headers: { ...headers, [name]: scheme + credential } }, signal);
    };
    if (upstream.identity === "signed-header")
      return sendWith(IDENTITY_HEADER, "", await signer.sign(request, principal));
    if (!isScoped || account === undefined) return this.#wire.send({ ...request, headers }, signal);
    return withToken(account, (token) => sendWith("authorization", "Bearer ", token));
  }
}
