import * as fc from "fast-check";
import { base64url } from "jose";
import { expect, test } from "vitest";
import { readSkillIndex } from "../../src/agent/tasks/skill-index.ts";
import { frontMatterOf } from "../../src/check/company/suites/tasks/skills.ts";
import { readLine } from "../../src/cli/chat/loop.ts";
import { readRegistered } from "../../src/company/clients/registration.ts";
import { openId, sealId } from "../../src/company/drafts/session-tokens/mediated.ts";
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

test("a draft's sign-in ID opens for its own Session alone, and other text is not found", () => {
  const exchange = { company: { keyring: new Keyring("s".repeat(32), "shop") } };
  const [own, other] = ["own", "other"].map((id) => ({ token: { session: { id } } }));
  return forAll([fc.stringMatching(/^[\w-]{1,60}$/), text], async (id, junk) => {
    const sealed = await sealId(exchange, own, id);
    expect(await openId(exchange, own, sealed)).toBe(id);
    await expect(openId(exchange, other, sealed)).rejects.toMatchObject({ code: "sign_in_not_found" });
    await expect(openId(exchange, own, `sgn_${junk}`)).rejects.toMatchObject({ code: "sign_in_not_found" });
  });
});

test("front matter is what lies between the first two rules, with any line ending", () =>
  forAll([fc.array(word), text, fc.constantFrom("\n", "\r\n")], (keys, body, end) => {
    const matter = end + keys.map((key) => `${key}: a --- b${end}`).join("");
    expect(frontMatterOf(`---${matter}---${end}${body}`)).toBe(matter);
    expect(frontMatterOf(`---${matter}`)).toBeUndefined();
    expect(frontMatterOf(`Title${end}---${matter}---${end}${body}`)).toBeUndefined();
  }));

test("a line of chat is a command only after one slash, and else the User's words", () =>
  forAll([word, text], (name, words) => {
    expect(readLine(`/${name.toUpperCase()} ${words}`)).toEqual({ command: name, words: words.trim() });
    expect(readLine(`//${words}`)).toEqual({ words: `/${words}` });
    expect(readLine(name + words)).toEqual({ words: name + words });
  }));
