/* Our side: an Agent with the default options. A User's ID is also the name of their account. */
import { type Agent, createAgent } from "papaver/agent";
import { handler } from "papaver/node";
import { sqlite } from "papaver/sqlite";
import { random } from "../../torture/agent.ts";
import type { Timing } from "../measure.ts";
import { SCOPE } from "../shop.ts";
import { listen } from "./listen.ts";
import { type Reader, readAll } from "./reading.ts";

let agent: Agent;
const readers: Reader[] = [];

export async function serve(database: string): Promise<number> {
  const port = await listen((request, response) => handler(agent)(request, response));
  agent = createAgent({
    origin: `http://agent.localhost:${port}`,
    name: "Agent",
    secret: random(),
    storage: sqlite(database),
    currentUser: (request) => Object(request.headers).cookie,
  });
  return port;
}

/** Adds a reader, and gives the link by which they sign in. */
export async function join({ account, domain }: { account: string; domain: string }): Promise<string> {
  const connection = await agent.user(account).connect(domain);
  async function read(): Promise<unknown> {
    const outcome = await connection.call("list_orders");
    return outcome.status === "done" ? outcome.result : outcome;
  }
  readers.push({ account, read });
  return (await connection.signIn({ scopes: [SCOPE], type: "direct" })).url;
}

export function run(count: number): Promise<Timing> {
  return readAll(readers, count);
}
