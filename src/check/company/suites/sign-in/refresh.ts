import { randomSecret } from "../../../../protocol/ids.ts";
import { makeKey } from "../../../jwt.ts";
import { quote } from "../../../values.ts";
import { skip } from "../../../verdicts.ts";
import { JWT_VERSIONS } from "../../../versions.ts";
import type { Suite } from "../../check.ts";
import { expectSuccess, isSuccess } from "../../kit/answers.ts";
import { offers } from "../../kit/applicant.ts";
import { startDevice } from "../../kit/device.ts";
import { newGrant, refresh } from "../../kit/grants.ts";
import { endpointOf } from "../../kit/issuer.ts";
import { postOAuth } from "../../kit/oauth.ts";
import { given } from "../../kit/visit.ts";
import { tryFlawed } from "./authorizing.ts";
import { MUST } from "./must.ts";
import {
  atIssuer,
  ELSEWHERE,
  expectError,
  expectRefusal,
  renew,
  strangerTo,
  unknownScope,
  workingGrant,
} from "./steps.ts";

export const REFRESH: Suite = atIssuer([
  {
    ...MUST,
    id: "refresh.unknown",
    title: "An unknown refresh token gets invalid_grant.",
    requirements: ["0.1/4.8-f"],
    fix: "Answer 400 invalid_grant. It is how an Agent learns that it has been signed out.",
    async run(visit) {
      const fields = { grant_type: "refresh_token", refresh_token: randomSecret("unknown") };
      expectError(
        await postOAuth(visit, fields, { dpopKey: await makeKey() }),
        "Given an unknown refresh token",
        "invalid_grant",
      );
    },
  },
  {
    ...MUST,
    id: "refresh.malformed",
    title: "A token request that is no form is refused, and causes no server error.",
    fix: "Answer a body or Content-Type that you cannot read with 400 invalid_request.",
    async run(visit) {
      const url = await endpointOf(visit, "token_endpoint");
      for (const type of ["application/json", "multipart/form-data; boundary"]) {
        const answer = await visit.probe.send({ url, method: "POST", headers: { "content-type": type }, body: "{%" });
        expectRefusal(answer, `Given a broken body of type ${quote(type)}`);
      }
    },
  },
  {
    ...MUST,
    id: "refresh.client",
    title: "A refresh token works only for the client that it was issued to.",
    requirements: ["1.0/4.4-c", "0.1/4.8-a"],
    fix: "Keep the client_id with the refresh token, and compare it with the authenticated client.",
    async run(visit) {
      await workingGrant(visit);
      const grant = await newGrant(visit);
      const { client } = await strangerTo(grant.session);
      expectRefusal(await refresh(grant, {}, { client }), "Given another client's refresh token");
    },
  },
  {
    ...MUST,
    id: "refresh.bound-key",
    title: "A refresh token that is bound to a DPoP key refuses other keys and none alike, with invalid_grant.",
    requirements: ["1.0/4.4-f"],
    versions: ["1.0"],
    fix: "If you bind refresh tokens, answer both a missing proof and another key's with invalid_grant.",
    async run(visit) {
      if (!(await workingGrant(visit)).dpopKey) skip("The issuer takes no DPoP.");
      const answer = await renew(await newGrant(visit), {}, { dpopKey: await makeKey() });
      if (isSuccess(answer)) return "The Company does not bind refresh tokens, which is its choice.";
      expectError(answer, "With a proof from another key", "invalid_grant");
      return expectError(
        await renew(await newGrant(visit), {}, { dpopKey: undefined }),
        "With no proof",
        "invalid_grant",
      );
    },
  },
  {
    ...MUST,
    id: "refresh.unknown-resource",
    title: "A refresh for a resource that the Company does not serve gets invalid_target.",
    requirements: ["1.0/4.5-l"],
    versions: JWT_VERSIONS,
    fix: "Check resource against your own services, and answer 400 invalid_target (RFC 8707 §2).",
    async run(visit) {
      const answer = await renew(await workingGrant(visit), { resource: `${ELSEWHERE}/api` });
      expectError(answer, "Asked for a token for another Company's API", "invalid_target");
    },
  },
  {
    ...MUST,
    id: "refresh.refusal-spends-nothing",
    title: "A refused refresh leaves the refresh token valid.",
    level: "warning",
    fix: "Check the whole request before you rotate the token. Otherwise one bad parameter signs the User out.",
    async run(visit) {
      await workingGrant(visit);
      const grant = await newGrant(visit);
      if (isSuccess(await renew(grant, { scope: unknownScope(), resource: ELSEWHERE }))) skip("It refused nothing.");
      expectSuccess(await renew(grant), "After a refresh that was refused");
    },
  },
  {
    ...MUST,
    id: "refresh.pending-sign-in",
    title: "A sign-in that is still pending leaves a refresh token valid.",
    requirements: ["1.0/4.7-m"],
    fix: "Change no existing token until a new sign-in has succeeded.",
    async run(visit) {
      await workingGrant(visit);
      const grant = await newGrant(visit);
      const pending = (await offers(visit, "direct")) ? tryFlawed(visit, {}) : startDevice(grant.session);
      await given<unknown>("a pending sign-in", pending);
      expectSuccess(await renew(grant), "While a further sign-in was pending");
    },
  },
  {
    ...MUST,
    id: "refresh.other-sign-ins",
    title: "A further sign-in through the same Agent leaves a refresh token valid.",
    level: "warning",
    fix: "Keep each sign-in apart, and leave it to the Agent to revoke. All its Users and devices share one client_id.",
    async run(visit) {
      await workingGrant(visit);
      const grant = await newGrant(visit);
      await newGrant(visit);
      expectSuccess(await renew(grant), "After a further sign-in through the same Agent");
    },
  },
]);
