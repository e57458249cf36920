import type { ReactNode } from "react";
import type { Entry, Numbered } from "../../../src/lab/playground/view.ts";
import { ApprovalCard } from "../cards/approval-card.tsx";
import type { EntryOf } from "../cards/card.tsx";
import { ConfirmationCard } from "../cards/confirmation-card.tsx";
import { MessageCard } from "../cards/message-card.tsx";
import { OutcomeCard, UnknownCard } from "../cards/outcome-cards.tsx";
import { SignInCard } from "../cards/sign-in-card.tsx";
import { Summary } from "../cards/summary.tsx";
import { Problem } from "../problem.tsx";
import { useOpenVisit } from "../visit.tsx";

export function Message({ entry }: { entry: Numbered<Entry> }): ReactNode {
  switch (entry.kind) {
    case "visitor":
      return (
        <p className="said visitor">
          <span className="unseen">You: </span>
          {entry.text}
        </p>
      );
    case "agent":
      return (
        <div className="said agent">
          <span className="unseen">{entry.by === "script" ? "Script" : entry.by}: </span>
          <Summary text={entry.text} />
        </div>
      );
    case "notice":
      return <p className="notice soft">{entry.text}</p>;
    case "problem":
      return <Problem>{entry.text}</Problem>;
    case "tool":
      return <Calls first={entry} />;
    case "approval":
      return <ApprovalCard {...entry} />;
    case "message":
      return <MessageCard {...entry} />;
    case "sign_in":
      return <SignInCard {...entry} />;
    case "confirmation":
      return <ConfirmationCard {...entry} />;
    case "unknown":
      return <UnknownCard {...entry} />;
    case "outcome":
      return <OutcomeCard {...entry} />;
  }
}

/** Calls to one Company that follow each other share the line of the first. */
function Calls({ first }: { first: EntryOf<"tool"> }): ReactNode {
  const { entries } = useOpenVisit().view;
  const { domain } = first.company;
  const isCall = (entry?: Numbered<Entry>): entry is EntryOf<"tool"> =>
    entry?.kind === "tool" && entry.company.domain === domain;
  const start = entries.indexOf(first);
  if (isCall(entries[start - 1])) return null;
  const end = entries.findIndex((entry, index) => index > start && !isCall(entry));
  const calls = entries.slice(start, end < 0 ? undefined : end).filter(isCall);
  return (
    <p className="tool row soft">
      {calls.map(({ id, tool }) => (
        <code key={id}>{tool}</code>
      ))}
      at {domain}
    </p>
  );
}
