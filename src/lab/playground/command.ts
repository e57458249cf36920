import { z } from "zod";
import { ModelSettings } from "./model/settings.ts";

/* What the page sends. It imports only the types. The routes are listed in view.ts. */

export const MAX_SENTENCE = 2000;

/** A host, with its port if it has one. A pasted URL will do too. */
const domain = z.string().trim().min(1, "Give a domain, such as shop.example.").max(300);
const version = z.string().regex(/^\d{1,3}\.\d{1,3}$/, "A version is such as 0.3.");
/** The `id` of the entry whose button was pressed. */
const card = z.number().int().positive();
/** `pending.id` of an approval card. It names one revision of the terms. */
const id = z.string().max(256);
/** Send it with every command that has it while the visitor uses a model. Without it, the script answers. */
const model = ModelSettings.optional();

/**
 * What a visitor can do on the page. Only `approve` approves, and only the terms that it names. A command for a card
 * that is no longer open, as from an old tab, does nothing.
 */
export const Command = z.discriminatedUnion("type", [
  /** Withdraws the approval, sign-in and message cards that are still open. */
  z.object({ type: z.literal("say"), text: z.string().trim().min(1).max(MAX_SENTENCE), model }),

  z.object({ type: z.literal("approve"), id, model }),
  z.object({ type: z.literal("decline"), id, model }),
  /** Sends the text of a message card. */
  z.object({ type: z.literal("send_message"), card, model }),
  /** Asks what came of a confirmation card or an unknown card. */
  z.object({ type: z.literal("check_again"), card, model }),
  /** The visitor's own word on an unknown card that has `canSettle`. */
  z.object({ type: z.literal("settle"), card, outcome: z.enum(["done", "never"]) }),
  /** "Not now", on a sign-in, confirmation or message card. */
  z.object({ type: z.literal("dismiss"), card, model }),

  /**
   * Begins a sign-in, from a sign-in card or from the list of Companies, and gives `redirect`. It asks only to read
   * unless `allowChanges`. The browser comes back to `/?company=<domain>&sign_in=<outcome>`. Where a Company has only
   * Device Sign-In there is no `redirect`: a sign-in card then has `device`.
   */
  z.object({ type: z.literal("sign_in"), domain, allowChanges: z.boolean() }),
  /** Send it once with the two values of that address, and then remove them from it. The request is picked up. */
  z.object({ type: z.literal("came_back"), domain, outcome: z.enum(["done", "declined", "failed"]), model }),

  /** Discovers a Company and lists it. Sent again, it changes the version; without one, the newest is spoken. */
  z.object({ type: z.literal("connect"), domain, version: version.optional() }),
  /** Revokes the sign-in. A Company from outside the lab also leaves the list. */
  z.object({ type: z.literal("disconnect"), domain }),
  /** Empties the chat and the Inspector. Sign-ins stay, and so do cards of unknown outcomes. */
  z.object({ type: z.literal("clear") }),
]);
export type Command = z.infer<typeof Command>;

/** Runs the checker on any domain, signed out, in every version or in one. */
export const CheckCommand = z.object({ domain, version: version.optional() });
export type CheckCommand = z.infer<typeof CheckCommand>;
