import { onTestFinished, vi } from "vitest";
import type { Send } from "../../src/net/transport.ts";

/** Stands between the lab's Agents and its real transport. A test file imports this before anything else. */
const wire = vi.hoisted(() => ({ around: undefined as ((send: Send) => Send) | undefined }));
vi.mock("../../src/net/transport.node.ts", async (original) => {
  const { createTransport } = await original<typeof import("../../src/net/transport.node.ts")>();
  return {
    createTransport(policy: never) {
      const real = createTransport(policy);
      return { close: real.close, send: ((url, init) => (wire.around?.(real.send) ?? real.send)(url, init)) as Send };
    },
  };
});
export function intercept(around: typeof wire.around) {
  wire.around = around;
  onTestFinished(() => {
    wire.around = undefined;
  });
}

/** Loses the answer to an approval, and unless it `arrives` the approval too. */
export const losing = (arrives: boolean) => (send: Send) => async (url: string, init: Parameters<Send>[1]) => {
  if (!new Headers(init.headers).has("poppy-approval")) return send(url, init);
  if (arrives) await (await send(url, init)).text();
  return new Response("Bad gateway", { status: 502, headers: { "retry-after": "600" } });
};
