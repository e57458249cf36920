import { checkCompany } from "papaver/check";
import { action, type CompanyOptions, createCompany } from "papaver/company";
import { sqlite } from "papaver/sqlite";
import { expect, onTestFinished, test } from "vitest";
import { localFetch, serve } from "../support/server.ts";
import { SECRET } from "../support/shop.ts";

async function serveCompany(options: Partial<CompanyOptions>) {
  const server = await serve("shop");
  const storage = sqlite(":memory:");
  const company = createCompany({
    ...{ origin: server.origin, name: "Shop", secret: SECRET, storage },
    actions: [action({ name: "menu", description: "The menu.", http: "GET /menu", run: () => ({}) })],
    ...options,
  });
  server.handler = (request) => company.fetch(request);
  onTestFinished(async () => {
    await server.close();
    await company.close();
    await storage.close();
  });
  return { server, company };
}

test("over plain HTTP, a Company that frees the port of 127.0.0.1 and not of localhost gets no finding", async () => {
  const { server, company } = await serveCompany({
    scopes: { "orders:read": { description: "See your orders", changes: "none", personalData: true } },
    signIn: { account: () => "alice", loginUrl: () => "/login" },
  });
  server.handler = (request) => {
    const query = new URL(request.url).searchParams;
    const back = URL.parse(query.get("redirect_uri") ?? "");
    const isUnlisted = back?.hostname === "localhost" && back.port !== URL.parse(query.get("client_id") ?? "")?.port;
    return isUnlisted ? new Response("Unknown redirect_uri", { status: 400 }) : company.fetch(request);
  };
  const only = ["direct.loopback-port", "refresh.issued"];
  const { checks } = await checkCompany({ target: server.origin, only, signIn: "auto" });
  expect(checks).toContainEqual(expect.objectContaining({ id: "direct.loopback-port", status: "pass" }));

  const links: string[] = [];
  const onSignIn = ({ url }: { url: string }) => {
    links.push(url);
    throw new Error("Nobody is there.");
  };
  await checkCompany({ target: server.origin, only, signIn: "browser", onSignIn, onError() {} });
  expect(links.map((link) => new URL(link).searchParams.get("redirect_uri"))).toEqual([
    expect.stringMatching(/^http:\/\/127\.0\.0\.1:\d+\/callback$/),
  ]);
});

test("a Company whose system resolves no name under localhost can fetch the checker's identity", async () => {
  const { server } = await serveCompany({
    network: {
      async dangerouslyFetch(url, init) {
        if (new URL(url).hostname !== "localhost") throw new Error("ENOTFOUND");
        return localFetch(url, init);
      },
    },
  });
  const { checks } = await checkCompany({ target: server.origin, only: ["session.accepted"] });
  expect(checks).toContainEqual(expect.objectContaining({ id: "session.accepted", status: "pass" }));
});
