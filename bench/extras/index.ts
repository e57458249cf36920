import { conversation } from "./conversation.ts";
import { description } from "./description.ts";
import type { Figure } from "./figures.ts";
import { bundle, imports } from "./footprint.ts";
import { newUser, postgres } from "./requests.ts";
import { streams } from "./streams.ts";

/** What the full run measures besides the pairs. Each starts and stops what it needs, and uses the built code. */
export const EXTRAS: Record<string, () => Promise<Figure[]>> = {
  postgres,
  "new-user": newUser,
  streams,
  description,
  conversation,
  imports,
  bundle,
};
