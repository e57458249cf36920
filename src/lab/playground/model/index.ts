import type { ModelTurn, ModelTurnOptions } from "./api.ts";

export type { HeldMessage, ModelHistory, ModelInput, ModelNeed, ModelTurn, ModelTurnOptions } from "./api.ts";
export { ModelSettings, SUGGESTED_MODELS, withoutKey } from "./settings.ts";

/**
 * Lets the visitor's model answer one input. A provider's failure is the result's `problem`, and is never thrown.
 * The SDKs are large, so they are loaded at the first call.
 */
export async function modelTurn(options: ModelTurnOptions): Promise<ModelTurn> {
  const { takeTurn } = await import("./turn.ts");
  return takeTurn(options);
}
