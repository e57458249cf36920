import type { PendingApproval } from "papaver/agent";
import type { ReactNode } from "react";
import type { Decision, View } from "../../../src/lab/playground/view.ts";
import { isStore } from "../company-label.tsx";
import { Problem } from "../problem.tsx";
import { CommandButton, useOpenVisit } from "../visit.tsx";
import { Card, type EntryOf, Expiry, Verdict } from "./card.tsx";
import { formatMoney, isMoney } from "./money.ts";
import { Summary } from "./summary.tsx";
import { Terms } from "./terms.tsx";

const VERDICTS: Record<Exclude<Decision, "open">, string> = {
  approved: "You approved these terms.",
  declined: "You declined these terms.",
  withdrawn: "These terms are no longer on offer.",
};

/** Operations 5: who asks, and the exact terms. */
export function ApprovalCard({ id: place, pending, summary, decision }: EntryOf<"approval">): ReactNode {
  const { view } = useOpenVisit();
  const { id, company, terms, expiresAt } = pending;
  const isOpen = decision === "open";
  const inMinorUnits = isStore(company.domain, view.lab);
  const before = replacedBy(pending, place, view)?.terms ?? terms;
  const inWords = summary && <Summary text={summary} />;
  const difference = inMinorUnits && isMoney(terms.price_difference) && (
    <p className="difference">
      <strong>{formatMoney(terms.price_difference, "exceptZero")}</strong>
      <span className="soft">price difference</span>
    </p>
  );
  return (
    <Card label="Terms to approve" company={company} isOpen={isOpen} aside={difference}>
      {isOpen && JSON.stringify(before) !== JSON.stringify(terms) && (
        <Problem>These terms have changed since you last saw them. What they were is struck through.</Problem>
      )}
      {pending.source === "request" && (
        <p>
          This Company quotes no terms. Approving sends it this request to{" "}
          <code>
            <bdi>{pending.tool}</bdi>
          </code>
          , and it may act at once.
        </p>
      )}
      {isOpen && inWords}
      <details className="exact terms" open={isOpen}>
        <summary>Exact terms</summary>
        {!isOpen && inWords}
        <Terms now={terms} before={before} inMinorUnits={inMinorUnits} />
      </details>
      {isOpen ? (
        <div className="row">
          <CommandButton className="primary" command={{ type: "approve", id }}>
            Approve
          </CommandButton>
          <CommandButton command={{ type: "decline", id }}>Decline</CommandButton>
          <Expiry at={expiresAt} />
        </div>
      ) : (
        <Verdict isGood={decision === "approved"}>{VERDICTS[decision]}</Verdict>
      )}
    </Card>
  );
}

/** The terms that were last offered for the same call, if they were withdrawn with no new request in between. */
function replacedBy(pending: PendingApproval, place: number, { entries }: View): PendingApproval | undefined {
  const callOf = ({ company, tool, input }: PendingApproval): string => JSON.stringify([company.domain, tool, input]);
  const last = entries.findLast(
    (entry) =>
      entry.id < place &&
      (entry.kind === "visitor" || (entry.kind === "approval" && callOf(entry.pending) === callOf(pending))),
  );
  return last?.kind === "approval" && last.decision === "withdrawn" ? last.pending : undefined;
}
