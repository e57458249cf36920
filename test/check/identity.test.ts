import { checkCompany } from "papaver/check";
import { action, createCompany } from "papaver/company";
import { sqlite } from "papaver/sqlite";
import { expect, onTestFinished, test } from "vitest";
import { localFetch, serve } from "../support/server.ts";
import { SECRET } from "../support/shop.ts";

test("a Company whose system resolves no name under localhost can fetch the checker's identity", async () => {
  const server = await serve("shop");
  const storage = sqlite(":memory:");
  const company = createCompany({
    origin: server.origin,
    name: "Shop",
    secret: SECRET,
    storage,
    actions: [action({ name: "menu", description: "The menu.", http: "GET /menu", run: () => ({}) })],
    network: {
      async dangerouslyFetch(url, init) {
        if (new URL(url).hostname !== "localhost") throw new Error("ENOTFOUND");
        return localFetch(url, init);
      },
    },
  });
  server.handler = (request) => company.fetch(request);
  onTestFinished(async () => {
    await server.close();
    await company.close();
    await storage.close();
  });
  const { checks } = await checkCompany({ target: server.origin, only: ["session.accepted"] });
  expect(checks).toContainEqual(expect.objectContaining({ id: "session.accepted", status: "pass" }));
});
