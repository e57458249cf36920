import type { Json } from "../../../protocol/json.ts";
import { parseExtensions } from "../../../protocol/versions.ts";
import { textAt } from "../../values.ts";
import { HEADER_VERSIONS, OPERATIONS_VERSIONS, TOKEN_VERSIONS, type Version } from "../../versions.ts";
import type { Exchange } from "../exchange.ts";
import { SCOPE } from "../task.ts";
import { type Answer, challenge, ok, refusal } from "./answers.ts";
import { Bookings } from "./bookings.ts";
import { Desk } from "./desk.ts";
import { type Documents, documentsOf } from "./documents.ts";
import { type Issued, Issuer } from "./issuer.ts";

/** A small Company of any version, written from the text, that keeps every request. */
export class TestCompany {
  readonly version: Version;
  readonly origin: string;
  /** A second host on the same listener, which plays the stranger. */
  readonly elsewhere: string;
  readonly documents: Documents;
  readonly issuer: Issuer;
  readonly bookings: Bookings;
  readonly desk: Desk;
  readonly log: Exchange[] = [];

  constructor(version: Version, origin: string, elsewhere: string) {
    this.version = version;
    this.origin = origin;
    this.elsewhere = elsewhere;
    this.documents = documentsOf(origin, version);
    this.issuer = new Issuer(version);
    this.bookings = new Bookings(version);
    this.desk = new Desk(version);
  }

  /** The requests that got the trial's odd answer. */
  get twisted(): Exchange[] {
    return this.log.filter(({ isTwisted }) => isTwisted);
  }

  tokenOf({ token }: Exchange): Issued | undefined {
    return this.issuer.accessTokens.get(token ?? "");
  }

  userIdOf(seen: Exchange): Json | undefined {
    return seen.session?.claims.sub ?? this.tokenOf(seen)?.userId;
  }

  /** What a sound Company answers. */
  answer(seen: Exchange): Answer {
    switch (seen.kind) {
      case "authorize":
      case "push":
      case "token":
      case "revoke":
        return this.issuer[seen.kind](seen);
      case "api":
        return this.#refuseToken(seen) ?? this.#api(seen);
      case "conversation":
        return this.#refuseToken(seen) ?? this.desk.answer(seen);
      case "operation":
        return this.#refuseToken(seen) ?? this.bookings.operate(seen);
      case "other":
        return { status: 404 };
      default:
        return ok(this.documents[seen.kind]);
    }
  }

  invalidToken(): Answer {
    return challenge(401, this.issuer.bindsTokens ? "DPoP" : "Bearer", { error: "invalid_token" });
  }

  #refuseToken(seen: Exchange): Answer | undefined {
    const needsOne = seen.token !== undefined || TOKEN_VERSIONS.includes(this.version);
    return needsOne && !this.tokenOf(seen) ? this.invalidToken() : undefined;
  }

  #api(seen: Exchange): Answer {
    switch (`${seen.method} ${seen.url.pathname}`) {
      case "GET /api/menu":
        return ok({ dishes: ["Soup", "Bread"] });
      case "GET /api/hours":
        return ok({ opens: "12:00", closes: "22:00" });
      case "GET /api/bookings":
        if (this.tokenOf(seen)?.isSignedIn) return ok({ bookings: [] });
        return TOKEN_VERSIONS.includes(this.version)
          ? challenge(403, "DPoP", { error: "sign_in_required" })
          : challenge(401, "Bearer", { scope: SCOPE });
      case "POST /api/tables":
        if (this.#declaredOperations(seen) === OPERATIONS_VERSIONS[this.version]) return this.bookings.book(seen);
        return this.version === "0.3"
          ? challenge(403, "Bearer", { error: "extension_required", extension: "operations" })
          : refusal(403, "extension_required", { extension: "operations" });
      default:
        return { status: 404 };
    }
  }

  #declaredOperations(seen: Exchange): string | undefined {
    if (HEADER_VERSIONS.includes(this.version))
      return parseExtensions(seen.headers.get("poppy-extensions")).get("operations");
    const client = seen.client ?? this.tokenOf(seen)?.request.client;
    return textAt(client?.metadata, "extensions", "operations", "version");
  }
}
