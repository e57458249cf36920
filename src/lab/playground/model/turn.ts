import type { ModelTurn, ModelTurnOptions } from "./api.ts";

export async function takeTurn({ history }: ModelTurnOptions): Promise<ModelTurn> {
  return { messages: history, needs: [], warnings: [], problem: "This lab cannot call a model yet." };
}
