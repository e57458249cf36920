/* The Company for a real Agent, which connects to the origin that the documents name. */
import { handler } from "papaver/node";
import { sqlite } from "papaver/sqlite";
import { random } from "../../torture/agent.ts";
import { ORIGIN } from "../shop.ts";
import { openShop } from "./company.ts";
import { listen } from "./listen.ts";

export async function serve(database: string): Promise<number> {
  const port = await listen((request, response) => answer(request, response));
  const answer = handler(openShop({ origin: `${ORIGIN}:${port}`, secret: random(), storage: sqlite(database) }));
  return port;
}
