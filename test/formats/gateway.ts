import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { readPlan } from "../../src/gateway/config/read.ts";
import { startGateway } from "../../src/gateway/gateway.ts";
import { localFetch } from "../support/server.ts";

const DESCRIPTION = {
  openapi: "3.1.0",
  info: { title: "Shop", version: "1" },
  paths: {
    "/menu": { get: { operationId: "menu", summary: "List the dishes.", responses: { 200: { description: "" } } } },
  },
};

/** Runs a gateway in this home, and gives the keys that it derives for its upstream to trust. It calls no one. */
export async function gatewayKeys(home: string, scratch: string) {
  const config = {
    origin: "https://gateway.example",
    name: "Shop",
    openapi: "openapi.json",
    upstream: { url: "https://api.example" },
    operations: { menu: { scopes: [] } },
  };
  writeFileSync(join(scratch, "openapi.json"), JSON.stringify(DESCRIPTION));
  writeFileSync(join(scratch, "papaver.json"), JSON.stringify(config));
  const plan = await readPlan(join(scratch, "papaver.json"), {});
  const onError = (error: unknown) => assert.fail(error as Error);
  const gateway = await startGateway({ ...plan, listen: { ...plan.listen, port: 0 } }, { home, onError });
  try {
    const { port, jwks } = gateway.info;
    return await (await localFetch(`http://localhost:${port}${new URL(jwks ?? "").pathname}`)).json();
  } finally {
    await gateway.close();
  }
}
