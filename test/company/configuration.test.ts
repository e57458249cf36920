import { action, createCompany, Refusal } from "papaver/company";
import { sqlite } from "papaver/sqlite";
import { afterAll, expect, test } from "vitest";
import { z } from "zod";
import { SCOPES, SECRET } from "../support/shop.ts";

const storage = sqlite(":memory:");
afterAll(() => storage.close());

const signIn = { account: () => "alice", loginUrl: () => "/login" };
const valid = { origin: "https://shop.example", name: "Shop", secret: SECRET, storage, scopes: SCOPES, signIn };
const define = (changes: object = {}) =>
  action({ name: "menu", description: "The menu.", http: "GET /menu", run: () => ({}), ...changes });
const mistake = (says: RegExp, code = "invalid_configuration") =>
  expect.objectContaining({ code, message: expect.stringMatching(says) });
const byId = { http: "GET /a/{id}", input: z.object({ id: z.string() }) };
const propose = () => ({ terms: {} });

test("the configuration that the others start from is accepted", () => {
  expect(() => createCompany({ ...valid, actions: [define()] })).not.toThrow();
});

test.for<[string, object, RegExp]>([
  ["no origin", { origin: undefined }, /such as "https:\/\/shop.example"/],
  ["an origin without a scheme", { origin: "shop.example" }, /scheme and host/],
  ["an origin with a path", { origin: "https://shop.example/shop" }, /scheme and host/],
  ["plain HTTP in public", { origin: "http://shop.example" }, /must use HTTPS/],
  ["no name", { name: " " }, /name must be/],
  ["a description that is no text", { description: 7 }, /description must be/],
  ["a logo over plain HTTP", { logoUrl: "http://shop.example/logo.png" }, /logoUrl is not an HTTPS URL/],
  ["no secret", { secret: undefined }, /Make one with/],
  ["a short secret in a list", { secret: [SECRET, "short"] }, /at least 32/],
  ["a path as storage", { storage: "poppy.db" }, /sqlite\("poppy.db"\)/],
  ["a scope with a space", { scopes: { "a b": SCOPES["orders:read"] } }, /without spaces/],
  ["a scope without hints", { scopes: { a: { description: "A" } } }, /changes .* personalData/],
  ["offline_access as a scope", { scopes: { offline_access: SCOPES["orders:read"] } }, /rename the scope/],
  ["scopes without sign-in", { signIn: undefined }, /scopes need signIn/],
  ["sign-in without scopes", { scopes: {} }, /at least one entry in scopes/],
  ["sign-in without a login page", { signIn: { account: signIn.account } }, /loginUrl\(next\)/],
  ["admit as a word", { admit: "accept" }, /admit must be a function/],
  ["trustProxy as a flag", { trustProxy: true }, /number of proxies/],
  ["a misspelt limit", { limits: { bodySize: 1 } }, /Choose from: .*bodyBytes/],
  ["a lifetime of zero", { lifetimes: { code: 0 } }, /lifetimes.code must be a positive number/],
  ["a time to run that no timer can hold", { lifetimes: { run: 3e6 } }, /lifetimes.run must be at most/],
  ["actions by name", { actions: { menu: define() } }, /actions must be a list/],
  ["an action that is a plain object", { actions: [{ name: "menu" }] }, /must come from action\(\)/],
  ["an action with an unknown scope", { actions: [define({ scopes: ["menu"] })] }, /Add it to the option scopes/],
  ["two actions of one name", { actions: [define(), define({ http: "GET /b" })] }, /Two actions are named "menu"/],
  ["two actions at one path", { actions: [define(), define({ name: "b" })] }, /both use GET \/menu/],
  [
    "one path spelt in two ways",
    { actions: [define(byId), define({ name: "b", http: "PUT /a/{b}", input: z.object({ b: z.string() }) })] },
    /Spell .* alike/,
  ],
  ["an object in a query", { actions: [define({ input: z.object({ a: z.object({}) }) })] }, /Put it in a POST's body/],
  [
    "a list in a path",
    { actions: [define({ ...byId, input: z.object({ id: z.array(z.string()) }) })] },
    /cannot carry id in its path/,
  ],
])("createCompany refuses %s, and names the fix", ([, changes, says]) => {
  expect(() => createCompany({ ...valid, ...changes })).toThrow(mistake(says));
});

test.for<[string, object, RegExp]>([
  ["a name with a space", { name: "the menu" }, /letters, digits/],
  ["no description", { description: "" }, /needs a description/],
  ["no method", { http: "/menu" }, /in the form "PATCH/],
  ["a dot segment", { http: "GET /../oauth/token" }, /in the form/],
  ["a parameter inside a segment", { http: "GET /menu.{format}" }, /in the form/],
  ["a parameter that the input lacks", { http: "GET /a/{id}" }, /\{id\} in its path, but not in its input/],
  ["one parameter twice", { ...byId, http: "GET /a/{id}/b/{id}" }, /\{id\} twice/],
  ["a scope that is not in a list", { scopes: "orders:read" }, /in a list/],
  ["no run", { run: undefined }, /needs a run function/],
  ["propose as a flag", { http: "POST /a", propose: true }, /propose to be a function/],
  ["propose with GET", { propose }, /cannot use GET/],
  ["recover without propose", { recover: () => ({ outcome: "never" }) }, /only with propose/],
  ["an input that is no object", { input: z.string() }, /object schema/],
  ["JSON Schema as its input", { input: { type: "object" } }, /Standard JSON Schema/],
  ["an output that JSON cannot hold", { output: z.object({ at: z.date() }) }, /JSON Schema cannot describe/],
])("action refuses %s, and names the fix", ([, changes, says]) => {
  expect(() => define(changes)).toThrow(mistake(says));
});

test.for([
  ["one of the protocol's codes", () => new Refusal("session_ended", "No.")],
  ["a sentence as its code", () => new Refusal("Sold out", "No.")],
  ["no code", () => new Refusal(undefined as never, "No.")],
  ["a status that invites a retry", () => new Refusal("busy", "No.", { status: 503 as never })],
] as const)("a Refusal cannot have %s", ([, make]) => {
  expect(make).toThrow(mistake(/Refusal/, "invalid_argument"));
});
