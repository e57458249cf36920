import type { SessionCaller } from "../caller.ts";
import type { Context } from "../context.ts";
import type { Feedback } from "../tasks/api.ts";
import type { FeedbackReport } from "./api.ts";

export function keepFeedback({ store, clock }: Context, report: Feedback, caller: SessionCaller): Promise<void> {
  return store.admin.keepReport({
    client_id: caller.agent.clientId,
    user_id: caller.session.userId,
    account: caller.account ?? null,
    report: JSON.stringify(report),
    created_at: clock(),
  });
}

export async function listFeedback({ store }: Context, limit: number): Promise<FeedbackReport[]> {
  return (await store.admin.listReports(limit)).map((row) => ({
    ...(JSON.parse(row.report) as Feedback),
    clientId: row.client_id,
    account: row.account ?? undefined,
    at: new Date(row.created_at),
  }));
}
