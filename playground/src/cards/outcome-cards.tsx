import type { ReactNode } from "react";
import { isStore, OutLink } from "../company-label.tsx";
import { Problem } from "../problem.tsx";
import { CommandButton, useOpenVisit } from "../visit.tsx";
import { Card, type EntryOf, Verdict } from "./card.tsx";
import { Summary } from "./summary.tsx";
import { Terms } from "./terms.tsx";

export function OutcomeCard({ company, summary, result, website }: EntryOf<"outcome">): ReactNode {
  const { lab } = useOpenVisit().view;
  return (
    <Card label="Done" company={company} aside={<Verdict isGood>Done</Verdict>}>
      {summary && <Summary text={summary} />}
      {result !== null && (
        <details className="exact terms">
          <summary>The Company's answer</summary>
          <Terms now={result} before={result} inMinorUnits={isStore(company.domain, lab)} />
        </details>
      )}
      <div className="row">
        <OutLink href={website}>See it on the website</OutLink>
      </div>
    </Card>
  );
}

/** A change that may have happened is called neither done nor failed. */
export function UnknownCard({ id: card, company, text, website, canSettle, state }: EntryOf<"unknown">): ReactNode {
  const label = "Outcome unknown";
  if (state !== "open") {
    const verdict = (
      <Verdict isGood={state === "done"}>{state === "done" ? "It happened" : "No longer in doubt"}</Verdict>
    );
    return <Card label={label} company={company} aside={verdict} />;
  }
  return (
    <Card label={label} company={company} isOpen aside={<span className="badge warn">{label}</span>}>
      <Problem>{text}</Problem>
      <div className="row">
        <CommandButton className="primary" command={{ type: "check_again", card }}>
          Check again
        </CommandButton>
        <OutLink className="button" href={website}>
          Look on the website
        </OutLink>
      </div>
      {canSettle && (
        <div className="row">
          <span className="soft">If you have looked:</span>
          <div className="row">
            <CommandButton className="small" command={{ type: "settle", card, outcome: "done" }}>
              It happened
            </CommandButton>
            <CommandButton className="small" command={{ type: "settle", card, outcome: "never" }}>
              It did not happen
            </CommandButton>
          </div>
        </div>
      )}
    </Card>
  );
}
