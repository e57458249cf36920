import type { ReactNode } from "react";
import { CommandButton } from "../visit.tsx";
import { Card, type EntryOf, Verdict } from "./card.tsx";

/** A Company without Operations may act on words alone, so the visitor reads them first. */
export function MessageCard({ id, company, text, decision }: EntryOf<"message">): ReactNode {
  return (
    <Card label="Message to approve" company={company} isOpen={decision === "open"}>
      <p>The model wants to write this to the Company's Agent, which may act on it without asking again.</p>
      <p className="exact quoted">{text}</p>
      {decision === "open" ? (
        <div className="row">
          <CommandButton className="primary" command={{ type: "send_message", card: id }}>
            Send this message
          </CommandButton>
          <CommandButton command={{ type: "dismiss", card: id }}>Do not send</CommandButton>
        </div>
      ) : (
        <Verdict isGood={decision === "approved"}>
          {decision === "approved" ? "You approved this message." : "This was not sent."}
        </Verdict>
      )}
    </Card>
  );
}
