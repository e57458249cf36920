import { isObject, type JsonObject } from "../../../protocol/json.ts";
import { issuerMetadataUrl, resourceMetadataUrl } from "../../../protocol/urls.ts";
import { objectAt, textAt, textsAt } from "../../values.ts";
import { demand, skip } from "../../verdicts.ts";
import { TOKEN_VERSIONS } from "../../versions.ts";
import { type Answer, describe } from "./answers.ts";
import { type Fixture, fixture, type Visit } from "./visit.ts";

export interface Issuer {
  url: string;
  metadata: JsonObject;
  answer: Answer;
}

/** 3.2: the domain's protected resource metadata, whatever its status. */
export const domainMetadata: Fixture<Answer> = fixture(
  "the domain's resource metadata",
  ({ probe, origin }) => probe.send({ url: resourceMetadataUrl(origin) }),
  ({ origin }) => origin,
);

export async function issuerUrlOf(visit: Visit): Promise<string | undefined> {
  const named = textAt(visit.document, "auth", "issuer");
  if (named !== undefined || TOKEN_VERSIONS.includes(visit.version)) return named;
  const { status, json } = await domainMetadata(visit);
  return status === 200 ? textsAt(json, "authorization_servers")[0] : undefined;
}

/** 3.2: what a Session JWT is addressed to. */
export async function identifierOf(visit: Visit): Promise<string> {
  return (await issuerUrlOf(visit)) ?? visit.origin;
}

export const issuer: Fixture<Issuer> = fixture("the issuer's metadata", async (visit) => {
  const url = (await issuerUrlOf(visit)) ?? skip("The Company has no issuer.");
  const answer = await visit.probe.send({ url: issuerMetadataUrl(visit.probe.policy.check(url).href) });
  demand(answer.status === 200 && isObject(answer.json), `${describe(answer)}, where it should give a JSON object.`);
  return { url, metadata: answer.body, answer };
});

/** A member of the issuer's metadata, such as `token_endpoint`. */
export async function endpointOf(visit: Visit, member: string): Promise<string> {
  return textAt((await issuer(visit)).metadata, member) ?? skip(`The issuer lists no ${member}.`);
}

/** The scopes that this type of sign-in can be asked for. */
export async function scopesOnOffer(
  visit: Visit,
  type: "direct" | "device" | "mediated" = "direct",
): Promise<string[]> {
  if (TOKEN_VERSIONS.includes(visit.version)) return textsAt(visit.document, "auth", type, "scopes");
  const listed = [(await issuer(visit)).metadata, (await domainMetadata(visit)).json].flatMap((metadata) =>
    textsAt(metadata, "scopes_supported"),
  );
  const described = Object.keys(objectAt(visit.document, "auth", "scopes"));
  return [...new Set(listed.length > 0 ? listed : described)];
}
