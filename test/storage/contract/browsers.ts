import { expect, test } from "vitest";
import { MINUTE } from "../../../src/protocol/time.ts";
import { CompanyStore } from "../../../src/storage/company/index.ts";
import { AWKWARD, NOW, type Replicas, subjectOf, winners } from "./subject.ts";

const END = NOW + MINUTE;
const CONTENT = { note: AWKWARD };

export function browserContract(replicas: Replicas) {
  async function issued() {
    const subject = subjectOf(replicas, CompanyStore);
    await subject.store.browsers.issueCode("code", END);
    return { ...subject, browsers: subject.store.browsers };
  }

  test("of twenty who authorize a join code one wins, and of twenty who spend it one gets that content", async () => {
    const { race } = await issued();
    const won = winners(await race((each, n) => each.browsers.authorizeCode("code", { ...CONTENT, n }, NOW)));
    expect(won).toHaveLength(1);
    const spent = await race((each) => each.browsers.spendCode("code", NOW));
    expect(spent.filter(Boolean)).toEqual([{ ...CONTENT, n: won[0] }]);
  });

  test("a join code that is spent before it is authorized is gone", async () => {
    const { browsers } = await issued();
    expect([await browsers.spendCode("code", NOW), await browsers.authorizeCode("code", CONTENT, NOW)]).toEqual([
      undefined,
      false,
    ]);
  });

  test("a join code ends at its expiry", async () => {
    const { browsers } = await issued();
    expect(await browsers.authorizeCode("code", CONTENT, END)).toBe(false);
    expect(await browsers.authorizeCode("code", CONTENT, END - 1)).toBe(true);
    expect(await browsers.spendCode("code", END)).toBeUndefined();
  });

  test("a join code is no cookie, and a cookie no code", async () => {
    const { browsers } = await issued();
    await browsers.authorizeCode("code", CONTENT, NOW);
    await browsers.joinBrowser("cookie", CONTENT, END, "code");
    await browsers.updateBrowser("code", {});
    expect([await browsers.findBrowser("code", NOW), await browsers.spendCode("cookie", NOW)]).toEqual([
      undefined,
      undefined,
    ]);
    expect([await browsers.spendCode("code", NOW), await browsers.findBrowser("cookie", NOW)]).toEqual([
      CONTENT,
      CONTENT,
    ]);
  });

  test("a browser's cookie is updated, expires and is swept", async () => {
    const { store, browsers, rows } = await issued();
    await browsers.joinBrowser("cookie", {}, END);
    await browsers.updateBrowser("cookie", CONTENT);
    expect([await browsers.findBrowser("cookie", END - 1), await browsers.findBrowser("cookie", END)]).toEqual([
      CONTENT,
      undefined,
    ]);
    await store.sweep(END + 1);
    expect(await rows("papaver_browsers")).toBe(0);
  });

  test("a cookie that is replaced stays gone, whatever updates race with that", async () => {
    const { browsers, race } = await issued();
    await browsers.joinBrowser("old", {}, END);
    await race((each, n) =>
      n % 4 === 1
        ? each.browsers.joinBrowser(`new ${n}`, CONTENT, END, "old")
        : each.browsers.updateBrowser("old", CONTENT),
    );
    expect([await browsers.findBrowser("old", NOW), await browsers.findBrowser("new 1", NOW)]).toEqual([
      undefined,
      CONTENT,
    ]);
  });

  test("another Company can use neither a code nor a cookie", async () => {
    const { browsers, stranger } = await issued();
    await browsers.joinBrowser("cookie", CONTENT, END);
    expect(await stranger.browsers.authorizeCode("code", {}, NOW)).toBe(false);
    expect(await stranger.browsers.findBrowser("cookie", NOW)).toBeUndefined();
    await stranger.browsers.spendCode("code", NOW);
    await stranger.browsers.updateBrowser("cookie", {});
    await stranger.browsers.joinBrowser("theirs", {}, END, "cookie");
    expect([await browsers.authorizeCode("code", {}, NOW), await browsers.findBrowser("cookie", NOW)]).toEqual([
      true,
      CONTENT,
    ]);
  });
}
