import { z } from "zod";

/** What a visitor can do on the page. Only `approve` approves, and only the terms that it names. */
export const Command = z.discriminatedUnion("type", [
  z.object({ type: z.literal("say"), text: z.string().trim().min(1).max(300) }),
  z.object({ type: z.literal("sign_in") }),
  z.object({ type: z.literal("came_back"), outcome: z.enum(["done", "declined", "failed"]) }),
  z.object({ type: z.literal("approve"), id: z.string().max(256) }),
  z.object({ type: z.literal("decline"), id: z.string().max(256) }),
  z.object({ type: z.literal("check_again") }),
  z.object({ type: z.literal("disconnect") }),
]);
export type Command = z.infer<typeof Command>;
