import { type ReactNode, useEffect, useEffectEvent } from "react";
import { OutLink } from "../company-label.tsx";
import { CommandButton, useOpenVisit } from "../visit.tsx";
import { Card, type EntryOf, Expiry, Verdict } from "./card.tsx";

const LABEL = "Confirm at the Company";

export function ConfirmationCard({ id, company, url, expiresAt, state }: EntryOf<"confirmation">): ReactNode {
  const { send } = useOpenVisit();
  const onShown = useEffectEvent(() => {
    if (state === "open" && !document.hidden) void send({ type: "check_again", card: id });
  });
  useEffect(() => {
    const listener = (): void => onShown();
    document.addEventListener("visibilitychange", listener);
    return () => document.removeEventListener("visibilitychange", listener);
  }, []);

  if (state !== "open") {
    const verdict = <Verdict isGood={state === "done"}>{state === "done" ? "Confirmed" : "No longer waiting"}</Verdict>;
    return <Card label={LABEL} company={company} aside={verdict} />;
  }
  return (
    <Card label={LABEL} company={company} isOpen aside={<Expiry at={expiresAt} />}>
      <p>This Company shows its terms on its own page. Read and confirm them there, then come back to this tab.</p>
      <div className="row">
        <OutLink className="button primary" href={url}>
          Review and confirm
        </OutLink>
        <CommandButton command={{ type: "check_again", card: id }}>Check again</CommandButton>
        <CommandButton command={{ type: "dismiss", card: id }}>Not now</CommandButton>
      </div>
    </Card>
  );
}
