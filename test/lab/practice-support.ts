import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { importJWK } from "jose";
import { afterAll, expect } from "vitest";
import { startLab } from "../../src/lab/lab.ts";
import { RawAgent, replyOf } from "../support/raw-agent.ts";
import { localFetch } from "../support/server.ts";

export const AS_BROWSER = { accept: "text/html", "sec-fetch-dest": "document" };

export const ask = async (url: string, init?: RequestInit) => replyOf(await localFetch(url, init));

/** One lab for a whole file. */
export async function sharedLab() {
  const faults: unknown[] = [];
  const home = mkdtempSync(join(tmpdir(), "papaver-practice-"));
  const lab = await startLab({ home, port: 0, onError: (error) => faults.push(error) });
  afterAll(async () => {
    await lab.close();
    rmSync(home, { recursive: true });
    expect(faults).toEqual([]);
  });
  const { playground: origin, stores } = lab.info;

  const apply = (json: unknown, headers = {}) =>
    ask(`${origin}/identities`, {
      method: "POST",
      headers: { "content-type": "application/json", ...headers },
      body: JSON.stringify(json),
    });

  /** An Agent with no server, which knows only what the lab handed over. */
  async function hostedAgent(json = {}) {
    const { client_id, redirect_uris, kid, private_jwk } = (await apply(json)).body;
    const privateKey = (await importJWK(private_jwk, "ES256")) as CryptoKey;
    const agent = new RawAgent(origin, { alg: "ES256", kid, jwk: {}, privateKey }, {});
    return Object.assign(agent, { clientId: client_id, redirectUri: redirect_uris[0] });
  }

  const traces = async (query = {}) => (await ask(`${origin}/traces.json?${new URLSearchParams(query)}`)).body.requests;
  return { home, origin, stores, store: stores.noodles as string, apply, hostedAgent, traces };
}
