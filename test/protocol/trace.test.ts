import { afterEach, expect, test, vi } from "vitest";
import { type TraceEvent, Tracer } from "../../src/protocol/trace.ts";

const failure = new Error("observer");
const throwing = () => {
  throw failure;
};

afterEach(() => vi.restoreAllMocks());

test("an event has its section, time and subject, and a printable message", () => {
  const events: TraceEvent[] = [];
  const tracer = new Tracer("company", { trace: (event) => events.push(event) }, () => 0, { company: "a.example" });
  tracer.about({ sessionId: "ses_1" }).refused("session", "Bad\nline", { scopes: [] });
  tracer.ok("approval", "Fine");
  const common = { role: "company", at: "1970-01-01T00:00:00.000Z", company: "a.example" };
  expect(events).toStrictEqual([
    {
      ...common,
      step: "session",
      section: "5.3",
      ok: false,
      message: "Bad line",
      sessionId: "ses_1",
      details: { scopes: [] },
    },
    { ...common, step: "approval", section: "Operations 6", ok: true, message: "Fine" },
  ]);
});

test.each([
  ["throws", throwing],
  ["rejects", async () => throwing()],
])("an observer that %s is reported and disturbs nothing", async (_, observer) => {
  const onError = vi.fn();
  new Tracer("agent", { trace: observer, onError }, Date.now).ok("call", "Called");
  await vi.waitFor(() => expect(onError).toHaveBeenCalledExactlyOnceWith(failure, {}));

  const logged = vi.spyOn(console, "error").mockImplementation(() => {});
  new Tracer("agent", { onError: observer }, Date.now).fault(new Error("fault"));
  await vi.waitFor(() => expect(logged).toHaveBeenCalledExactlyOnceWith(failure));
});

test("faults go to the console by default", () => {
  const logged = vi.spyOn(console, "error").mockImplementation(() => {});
  new Tracer("agent", {}, Date.now).fault(failure);
  expect(logged).toHaveBeenCalledExactlyOnceWith(failure);
});
