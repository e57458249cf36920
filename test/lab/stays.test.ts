import { describe, expect, test, vi } from "vitest";
import { stays } from "../../src/lab/stays/index.ts";
import { random } from "../support/raw-agent.ts";
import { RawBrowser } from "../support/raw-browser.ts";
import { ask, testStore } from "./store-support.ts";

const SAMPLE = "Move my stay to the weekend after and add breakfast.";
/** The first guest then has the Boat Loft from Friday 8 March, for two nights and two guests. */
const A_FRIDAY = Date.parse("2030-03-01T10:00:00Z");
const STAY = "PATCH /stays/QM-2042";
const usd = (amount: number) => ({ amount, currency: "USD" });

async function guesthouse() {
  const house = await testStore(stays, { now: A_FRIDAY });
  const user = await house.customer();
  return { ...house, user, firstStay: async () => (await user.call("GET /stays")).body.stays[0] };
}

describe("the guesthouse's tools", () => {
  test("the sample request changes the stay only once its terms are approved", async () => {
    const { user, plan, firstStay } = await guesthouse();
    const { line, json } = (await plan(user, SAMPLE)) as { line: string; json: object };
    expect([line, json]).toEqual([STAY, { check_in: "2030-03-15", add_extras: ["breakfast"] }]);
    const { operation, approve } = await ask(user, line, json);
    expect(operation.terms).toMatchObject({
      price_difference: usd(6400),
      dates: {
        from: "Friday 8 March to Sunday 10 March, 2 nights",
        to: "Friday 15 March to Sunday 17 March, 2 nights",
      },
      extras: { from: "None", to: "Breakfast" },
      new_total: usd(39_400),
      further_changes: "Until Wednesday 13 March, 15:00 UTC",
    });
    expect(operation.summary).toMatch(/^You pay \*\*\$64\.00 more\*\*.*Breakfast: 4 × \$16\.00 = \$64\.00/s);
    expect(await firstStay()).toMatchObject({ check_in: "2030-03-08", extras: [] });
    expect((await approve()).status).toBe(200);
    expect(await firstStay()).toMatchObject({ check_in: "2030-03-15", extras: ["breakfast"], total: usd(39_400) });
  });

  test("rates and free nights need no sign-in, and stays do", async () => {
    const stranger = await (await guesthouse()).visitor();
    const { rooms } = (await stranger.call("GET /availability?check_in=2030-03-14&nights=3")).body;
    expect(rooms[0]).toMatchObject({ room_id: "boat-loft", total: usd(13_500 + 2 * 16_500) });
    expect((await stranger.call("GET /availability?check_in=9999-12-31&nights=3")).body.error).toBe("dates_not_open");
    expect((await stranger.call("GET /stays")).status).toBe(401);
  });

  test("a change that breaks a rule is refused, and leaves the stay as it was", async () => {
    const { user, firstStay } = await guesthouse();
    const before = await firstStay();
    const refusals: [object, string][] = [
      [{ nights: 14 }, "room_unavailable"],
      [{ guests: 3 }, "too_many_guests"],
      [{ nights: 1 }, "too_few_nights"],
      [{ room_id: "pine-cabin", check_in: "2030-03-13", nights: 1 }, "too_few_nights"],
      [{ check_in: "2030-03-01" }, "dates_not_open"],
      [{ check_in: "2030-05-24" }, "dates_not_open"],
      [{ room_id: "ballroom" }, "unknown_room"],
      [{ add_extras: ["champagne"] }, "unknown_extra"],
      [{ add_extras: ["sauna"], remove_extras: ["sauna"] }, "conflicting_extras"],
      [{ check_in: "2030-03-08" }, "nothing_to_change"],
      [{ check_in: "2030-02-30" }, "invalid_request"],
    ];
    for (const [json, error] of refusals)
      expect([json, (await user.call(STAY, { json })).body.error]).toEqual([json, error]);
    const anothers = await user.call("PATCH /stays/QM-2043", { json: { guests: 1 } });
    expect([anothers.status, await firstStay()]).toEqual([404, before]);
  });

  test("a stay is final from 15:00, two days before arrival", async () => {
    const { user, time } = await guesthouse();
    const at = async (moment: string) => {
      // A copy that is left for a day starts again.
      while (time.now < Date.parse(moment)) {
        time.now = Math.min(time.now + 20 * 3_600_000, Date.parse(moment));
        await user.refresh();
        await user.call("GET /stays");
      }
      return (await user.call(STAY, { json: { guests: 1 } })).body.error;
    };
    expect(await at("2030-03-06T14:59:59Z")).toBe("approval_required");
    expect(await at("2030-03-06T15:00:00Z")).toBe("past_cutoff");
  });

  test("of two approved bookings for the same nights one goes in, and a guest holds at most four stays", async () => {
    const { user } = await guesthouse();
    const book = (check_in: string, guests = 2) =>
      ask(user, "POST /stays", { room_id: "boat-loft", check_in, nights: 2, guests });
    const [first, second] = [await book("2030-03-22"), await book("2030-03-22", 1)];
    expect((await first.approve()).body).toMatchObject({ id: "QM-2044", total: usd(33_000) });
    expect((await second.approve()).body.error).toBe("room_unavailable");
    for (const friday of ["2030-03-29", "2030-04-05"]) await (await book(friday)).approve();
    expect((await book("2030-04-12")).reply.body.error).toBe("too_many_stays");
  });
});

test("the guesthouse's Company Agent proposes the sample's terms", async () => {
  const { user } = await guesthouse();
  const { endpoint } = user.company.poppy.agent.protocols[0];
  const headers = { "poppy-extensions": '"operations";v="3"' };
  const json = { id: random(), message: { author: { type: "agent" }, text: SAMPLE } };
  const { conversation_id } = (await user.call(`POST ${endpoint}`, { json, headers })).body;
  const proposed = async () => {
    const { events } = (await user.call(`GET ${endpoint}/${conversation_id}/events?wait=0`, { headers })).body;
    const { message } = events.findLast((event: { message?: object }) => event.message);
    expect(message.extensions.operations.operation.terms.price_difference).toEqual(usd(6400));
  };
  await vi.waitFor(proposed, { timeout: 10_000 });
});

describe("the guesthouse's website", () => {
  test("its form changes a stay once the price is confirmed, and explains a refusal", async () => {
    const { origin } = await guesthouse();
    const browser = new RawBrowser();
    expect((await browser.open(origin)).html).not.toContain("QM-2042");
    await browser.submit(await browser.open(`${origin}/login`));
    const send = (fields: string) =>
      browser.open(`${origin}/my-stays/QM-2042`, {
        method: "POST",
        body: new URLSearchParams(fields),
        headers: { origin },
      });
    expect(await send("guests=4")).toMatchObject({ status: 400, html: expect.stringContaining("Boat Loft sleeps 2") });
    const confirm = await send("check_in=2030-03-15&extras=breakfast&extras=sauna");
    expect(confirm.html).toContain("$108.00 more");
    await browser.submit(confirm);
    const { html } = await browser.open(origin);
    expect(html).toContain("Friday 15 March to Sunday 17 March");
    expect(html.match(/<td class="yours">/g)).toHaveLength(2);
  });
});
