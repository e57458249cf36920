import type { PendingApproval } from "papaver/agent";

interface Move {
  order_id: string;
  slot_id: string;
}

declare global {
  function quoteMove(account: string, move: Move): Promise<{ summary: string; terms: Move }>;
  function applyMove(account: string, move: Move, idempotencyKey: string): Promise<Move>;
  function loggedInCustomer(request: Request): Promise<string | undefined>;
  function sendUserTo(url: string): void;
  function userAgreesTo(pending: PendingApproval): Promise<boolean>;
}
