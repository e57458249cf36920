import { calculateJwkThumbprint, exportJWK, generateKeyPair } from "jose";
import { hash } from "../../torture/agent.ts";
import { headerValues } from "../connection.ts";
import { type Send, type Server, wrongAnswer } from "../load.ts";
import type { Pair, Side } from "../measure.ts";
import { CONNECTIONS } from "../plan.ts";
import { ORIGIN } from "../shop.ts";
import type { Stage } from "../stage.ts";
import type { Subject } from "../subject.ts";
import type { Caller } from "../subjects/fetch.ts";
import { discover, type Endpoints, User } from "../user.ts";

/**
 * A signed-in read, from the side of who asks. Both sides read from one Company, which checks every request. The peer
 * has a Bearer token, but ours binds its token, and so signs a DPoP proof as well.
 */
export async function agent(stage: Stage): Promise<Pair> {
  const peer = stage.start("fetch.ts");
  const [company, ours] = await Promise.all([
    stage.serve("reachable.ts", stage.file()),
    stage.serve("agent.ts", stage.file()),
  ]);
  const origin = `${ORIGIN}:${company.port}`;
  const endpoints = await discover(company.send, origin);
  for (let joined = 0; joined < Math.min(CONNECTIONS, stage.plan.users); joined++) {
    const user = new User(stage.agent);
    await signInOurs(ours, user, origin, company.send);
    await peer.ask("join", await callerOf(user, endpoints, company.send));
  }
  return { ours: sideOf(ours.subject), peer: sideOf(peer) };
}

function sideOf(subject: Subject): Side {
  return { subject, run: (count) => subject.ask("run", count) };
}

/** Plays the User's browser. */
async function signInOurs(ours: Server, user: User, origin: string, toCompany: Send): Promise<void> {
  const visit = (url: string) => ours.send({ method: "GET", url, headers: { cookie: user.account } });
  const link = await ours.subject.ask<string>("join", { account: user.account, domain: new URL(origin).host });
  const [consentPage = ""] = link.startsWith(`${origin}/`) ? [link] : headerValues(await visit(link), "location");
  const ending = await visit(await user.consent(consentPage, toCompany));
  if (ending.status !== 200) throw wrongAnswer(ending);
}

async function callerOf(user: User, endpoints: Endpoints, send: Send): Promise<Caller> {
  const { agent, account, sub, sid } = user;
  const { access_token } = await user.signIn(endpoints, send);
  const keys = await generateKeyPair("ES256", { extractable: true });
  const jwk = await exportJWK(keys.publicKey);
  const delegation = agent.key.sign({ typ: "poppy-delegation+jwt" }, { iss: agent.clientId, cnf: { jwk } }, 3600);
  const { origin, port, pathname, href } = new URL(endpoints.orders);
  return {
    account,
    // `fetch` leaves names to the system, which may not know *.localhost.
    url: `http://127.0.0.1:${port}${pathname}`,
    headers: {
      accept: "application/json, */*;q=0.5",
      "poppy-version": "1.0",
      authorization: `Bearer ${access_token}`,
    },
    privateKey: await exportJWK(keys.privateKey),
    jwt: {
      header: { typ: "poppy-session+jwt", kid: await calculateJwkThumbprint(jwk), poppy_dlg: delegation },
      claims: { iss: agent.clientId, aud: origin, sub, sid, htm: "GET", htu: href, ath: hash(access_token) },
    },
  };
}
