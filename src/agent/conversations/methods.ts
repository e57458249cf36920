import type { Views } from "../operations/methods.ts";
import type { Talking } from "./api.ts";

export function conversationMethods(_views: Views): Talking {
  return {};
}
