import type { PendingApproval } from "papaver/agent";
import type { ReactNode } from "react";
import type { Decision } from "../../src/lab/playground/view.ts";
import { formatMoney, isMoney } from "./money.ts";
import { Summary } from "./summary.tsx";
import { Terms } from "./terms.tsx";
import type { Send } from "./use-visit.ts";

const VERDICTS: Record<Exclude<Decision, "open">, string> = {
  approved: "You approved these terms.",
  declined: "You declined these terms.",
  withdrawn: "These terms are no longer on offer.",
};

interface Props {
  pending: PendingApproval;
  decision: Decision;
  busy: boolean;
  send: Send;
}

/** Operations 5: who asks, and the exact terms. The domain is shown because the name is only the Company's claim. */
export function ApprovalCard({ pending, decision, busy, send }: Props): ReactNode {
  const { id, company, summary, terms, expiresAt } = pending;
  const isOpen = decision === "open";
  return (
    <article className={`card terms-${decision}`} aria-label="Terms to approve">
      <header>
        <div>
          <h2>
            <bdi>{company.name}</bdi>
          </h2>
          <span className="soft">{company.domain}</span>
        </div>
        {isMoney(terms.price_difference) && (
          <div className="difference">
            <strong>{formatMoney(terms.price_difference, "exceptZero")}</strong>
            <span className="soft">price difference</span>
          </div>
        )}
      </header>
      {summary && <Summary text={summary} />}
      <details open={isOpen}>
        <summary>Exact terms</summary>
        <Terms value={terms} />
      </details>
      {isOpen ? (
        <footer>
          <button type="button" className="primary" disabled={busy} onClick={() => send({ type: "approve", id })}>
            Approve
          </button>
          <button type="button" disabled={busy} onClick={() => send({ type: "decline", id })}>
            Decline
          </button>
          <span className="soft">Holds until {new Date(expiresAt).toLocaleTimeString([], { timeStyle: "short" })}</span>
        </footer>
      ) : (
        <footer className="verdict">{VERDICTS[decision]}</footer>
      )}
    </article>
  );
}
