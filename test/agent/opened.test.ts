import { expect, onTestFinished, test, vi } from "vitest";
import { OpenedTokens } from "../../src/agent/oauth/opened.ts";
import type { Tokens } from "../../src/agent/oauth/vault.ts";
import { having, openAppAndShop } from "../support/app.ts";

const GRANT = { id: "grt_1", sealed: "one" };
const TOKENS = { refreshToken: "secret" } as Tokens;

test("the next call follows what another process did to the sign-in", async () => {
  const { connection, replica, signIn, domain, shop } = await openAppAndShop();
  const user = replica().user("ada");
  const elsewhere = await user.connect(domain);
  const accountAt = async (each = connection) => Object(having("done", await each.call("whoami")).result).account;
  await signIn(connection);
  expect(await accountAt()).toBe("alice");

  await signIn(elsewhere, { account: "bob" });
  expect(await accountAt()).toBe("bob");

  shop.advance(2 * 3600);
  await accountAt(elsewhere);
  shop.events.length = 0;
  expect(await accountAt()).toBe("bob");
  expect(shop.events.filter(({ ok, step }) => !ok || step === "refresh")).toEqual([]);

  await user.erase();
  expect(await connection.grantedScopes()).toEqual([]);
  expect(await accountAt()).toBeUndefined();
});

test("the scopes that an app is given are its own to change", async () => {
  const { connection, signIn } = await openAppAndShop();
  await signIn(connection, { scopes: ["orders:read"] });
  (await connection.grantedScopes()).push("orders:write");
  expect(await connection.grantedScopes()).toEqual(["orders:read"]);
});

test("unsealed tokens are given only for the same User ID and row", () => {
  const opened = new OpenedTokens();
  onTestFinished(() => opened.close());
  opened.keep("usr_1", GRANT, TOKENS);
  expect(opened.find("usr_1", { ...GRANT })).toBe(TOKENS);
  expect(opened.find("usr_2", GRANT)).toBeUndefined();
  expect(opened.find("usr_1", { ...GRANT, id: "grt_2" })).toBeUndefined();
  expect(opened.find("usr_1", { ...GRANT, sealed: "two" })).toBeUndefined();
});

test("unsealed tokens are dropped within a minute, and none is kept after close", () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const opened = new OpenedTokens();
  for (const end of [
    () => vi.advanceTimersByTime(60_000),
    () => vi.advanceTimersByTime(60_000),
    () => opened.close(),
  ]) {
    opened.keep("usr_1", GRANT, TOKENS);
    expect(opened.find("usr_1", GRANT)).toBe(TOKENS);
    end();
    expect(opened.find("usr_1", GRANT)).toBeUndefined();
  }
  opened.keep("usr_1", GRANT, TOKENS);
  expect(opened.find("usr_1", GRANT)).toBeUndefined();
});
