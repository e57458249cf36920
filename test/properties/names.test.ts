import * as fc from "fast-check";
import { base64url } from "jose";
import { expect, test } from "vitest";
import { readSkillIndex } from "../../src/agent/tasks/skill-index.ts";
import { readRegistered } from "../../src/company/clients/registration.ts";
import { Unverified } from "../../src/company/http/errors.ts";
import { wordsIn } from "../../src/gateway/init/words.ts";
import { Keyring } from "../../src/protocol/keyring.ts";
import { SKILL_INDEX_SCHEMA } from "../../src/protocol/website.ts";
import { forAll, json, orRefused, text, upTo, word } from "./support.ts";

test("a name gives the same words in every spelling", () =>
  forAll([fc.array(fc.stringMatching(/^[a-z]{2,8}$/), { minLength: 1, maxLength: 6 })], (words) => {
    const capitals = words.map((each) => each[0].toUpperCase() + each.slice(1));
    for (const name of [capitals.join(""), words.join("_").toUpperCase(), `/${words.join("-")}`]) {
      expect(wordsIn(name)).toEqual(words);
    }
  }));

test("a skill index gives the first good entry of each name, whatever lies between", () => {
  const link = { agent: { network: { policy: { objection: () => undefined } } }, trace: { refused() {} } };
  const digest = `sha256:${"0".repeat(64)}`;
  return forAll([fc.array(fc.tuple(fc.constantFrom("a", "b", "c"), word, json))], (listed) => {
    const skills = listed.flatMap(([name, url, junk]) => [
      junk,
      { name, url, digest, type: "archive", description: "" },
    ]);
    const first = listed.filter(([name], index) => listed.findIndex(([other]) => other === name) === index);
    const read = readSkillIndex(link, "https://shop.example/poppy/tasks", { $schema: SKILL_INDEX_SCHEMA, skills });
    expect(read.map(({ name, url }) => [name, url])).toEqual(
      first.map(([name, url]) => [name, `https://shop.example/poppy/${url}`]),
    );
  });
});

test("a registered client_id gives back its metadata, and a changed one is refused", () => {
  const keyring = new Keyring("s".repeat(32), "shop");
  const company = { keyring, store: { grants: { hasGrant: async () => false } }, clock: Date.now };
  return forAll([word, fc.array(word, { minLength: 1 }), upTo(9999), text], async (name, hosts, place, piece) => {
    const redirectUris = hosts.map((host) => `https://${host}.example/back`);
    const content = base64url.encode(JSON.stringify(["app_1", name, ...redirectUris]));
    const clientId = `app.${content}.${await keyring.sign("client", content)}`;
    expect(await readRegistered(clientId, company)).toMatchObject({ identity: { name }, redirectUris });

    const at = 4 + (place % (clientId.length - 4));
    const changed = clientId.slice(0, at) + piece + clientId.slice(at + 1);
    fc.pre(changed !== clientId);
    expect(await orRefused(() => readRegistered(changed, company), Unverified)).toBeUndefined();
  });
});
