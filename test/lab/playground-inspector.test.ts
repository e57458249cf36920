import { expect, test } from "vitest";
import { maskExchange } from "../../src/lab/playground/inspector/exchanges.ts";
import { addEntry, newVisit } from "../../src/lab/playground/visit.ts";

const SECRET = "hunter2hunter2";
const encode = (part: object) => Buffer.from(JSON.stringify(part)).toString("base64url");
const jwt = (header: object, claims: object) => `${encode(header)}.${encode(claims)}.${SECRET}`;

function masked({ url = "https://shop.example/", headers = {}, body = "", answer = "", status = 200 }) {
  const request = { headers: Object.entries<string>(headers), body };
  const raw = { method: "POST", url, request, response: { status, headers: [], body: answer }, milliseconds: 1 };
  return maskExchange({ ...raw, error: undefined }, "shop.example", 0, 4000);
}

test.each([
  { url: `https://shop.example/?code=${SECRET}` },
  { headers: { Cookie: `a=${SECRET}` } },
  { headers: { Signature: `sig=:${SECRET}:` } },
  { headers: { Authorization: `Bearer ${SECRET}` }, answer: `<p>We do not know ${SECRET}.</p>` },
  { body: `a=1&code_verifier=${SECRET}` },
  { body: `{"credentials":{"mother":"${SECRET}"}}` },
  { body: `{"code":"${SECRET}"}` },
  { answer: `{"deep":[{"accessToken":"${SECRET}"}]}` },
  { answer: `{"link":"https://shop.example/device?user_code=${SECRET}"}` },
  { answer: `{"kty":"EC","d":"${SECRET}"}` },
  { answer: `data: {"password": "${SECRET}` },
  { answer: `{"token":"${SECRET}","rest":"${"x".repeat(300_000)}"}` },
  { answer: `See ${jwt({ alg: "ES256" }, { refresh_token: SECRET })}` },
])("masks the secret of case %#", (parts) => {
  const text = JSON.stringify(masked(parts));
  expect([text.includes(SECRET), text.includes("[masked]"), text.length < 6000]).toEqual([false, true, true]);
});

test("decodes a delegation inside a Session JWT, and keeps the signature of neither", () => {
  const delegation = jwt({ typ: "inner" }, { iss: "me" });
  const exchange = masked({ headers: { "Poppy-Session": jwt({ poppy_dlg: delegation }, { sid: "s1" }) } });
  expect(exchange.jwts).toEqual([
    { foundIn: "poppy-session", header: { poppy_dlg: "[masked]" }, claims: { sid: "s1" } },
    { foundIn: "poppy_dlg", header: { typ: "inner" }, claims: { iss: "me" } },
  ]);
  expect(exchange.request.headers).toEqual([["Poppy-Session", "[masked]"]]);
});

test("leaves what only sounds like a secret", () => {
  const answer = '{"token_type":"DPoP","token_endpoint":"https://shop.example/token","code":"sold_out","state":"open"}';
  expect(masked({ answer, status: 409 }).response?.body).toBe(answer);
});

test("a visit keeps only its latest entries, by number and by size", () => {
  const visit = newVisit();
  for (let count = 0; count < 150; count++) addEntry(visit, { kind: "visitor", text: `${count}` });
  expect([visit.entries.length, visit.entries.at(-1)]).toMatchObject([100, { text: "149" }]);
  for (let count = 0; count < 5; count++) addEntry(visit, { kind: "notice", text: "x".repeat(90_000) });
  expect(visit.entries).toHaveLength(2);
});
