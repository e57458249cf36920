import { expect, test } from "vitest";
import { submission } from "../../src/check/company/kit/browser.ts";

const FIELDS = `
  <input type="hidden" name="$ACTION_ID_1">
  <input type="hidden" name="next" value="/poppy/authorize?a=1&amp;b=é 🍜">
  <input type="checkbox" name="scope" value="read" checked><input type="checkbox" name="scope" value="write" checked>
  <input name='say "hi"' value="--one\r\ntwo">
  <button name="go" value="yes">Go</button>`;

const SENT = [
  ["$ACTION_ID_1", ""],
  ["next", "/poppy/authorize?a=1&b=é 🍜"],
  ["scope", "read"],
  ["scope", "write"],
  ['say "hi"', "--one\r\ntwo"],
  ["go", "no"],
];

function submit(attributes: string) {
  const page = {
    url: new URL("https://shop.example/login"),
    status: 200,
    text: `<form ${attributes}>${FIELDS}</form>`,
  };
  const { url, ...init } = submission(page, { go: "no" });
  return new Request(url, init);
}

test.each([
  ['method="POST" encType="multipart/form-data"', "multipart/form-data"],
  ['method="post" enctype="Multipart/Form-Data"', "multipart/form-data"],
  ['method="post"', "application/x-www-form-urlencoded"],
])("a form with %s is sent whole, as %s", async (attributes, type) => {
  const request = submit(attributes);
  expect(request.headers.get("content-type")?.split(";")[0]).toBe(type);
  expect([...(await request.formData())]).toEqual(SENT);
});

test("a GET form goes in the query, whatever its encoding", () => {
  const request = submit('enctype="multipart/form-data"');
  expect([request.method, [...new URL(request.url).searchParams]]).toEqual(["GET", SENT]);
});
