import type { ScopeInfo } from "papaver/agent";
import { type ReactNode, useState } from "react";
import { OutLink } from "../company-label.tsx";
import { CommandButton } from "../visit.tsx";
import { AllowChanges } from "./allow-changes.tsx";
import { Card, type EntryOf, Verdict } from "./card.tsx";

export function SignInCard({ id, company, read, change, isStepUp, device, state }: EntryOf<"sign_in">): ReactNode {
  const [allowChanges, setAllowChanges] = useState(false);
  const { domain } = company;
  if (state !== "open") {
    const verdict = <Verdict isGood={state === "done"}>{state === "done" ? "Signed in" : "Sign-in closed"}</Verdict>;
    return <Card label="Sign-in" company={company} aside={verdict} />;
  }
  const notNow = <CommandButton command={{ type: "dismiss", card: id }}>Not now</CommandButton>;
  return (
    <Card label="Sign-in" company={company} isOpen>
      {device ? (
        <>
          <p>Open the Company's page, and type this code there or check that it matches.</p>
          <p className="exact user-code">{device.userCode}</p>
          <div className="row">
            <OutLink className="button primary" href={device.url}>
              Open the sign-in page
            </OutLink>
            <CommandButton command={{ type: "came_back", domain, outcome: "done" }}>I have signed in</CommandButton>
            {notNow}
          </div>
        </>
      ) : (
        <>
          <p>
            {isStepUp
              ? "This needs more than you have allowed. The Agent asks to:"
              : "The Agent never sees your password. It asks to:"}
          </p>
          <Scopes scopes={read} />
          {change.length > 0 && (
            <div className="exact stack">
              <AllowChanges isOn={allowChanges} isNeeded={read.length === 0} onChange={setAllowChanges} />
              <Scopes scopes={change} />
            </div>
          )}
          <div className="row">
            <CommandButton
              className="primary"
              disabled={read.length === 0 && change.length > 0 && !allowChanges}
              command={{ type: "sign_in", domain, allowChanges }}
            >
              {allowChanges || read.length === 0 ? "Sign in" : "Sign in read-only"}
            </CommandButton>
            {notNow}
          </div>
        </>
      )}
    </Card>
  );
}

function Scopes({ scopes }: { scopes: ScopeInfo[] }): ReactNode {
  if (scopes.length === 0) return null;
  return (
    <ul className="scopes plain">
      {scopes.map(({ name, description }) => (
        <li key={name}>
          <bdi>{description}</bdi> <code className="badge">{name}</code>
        </li>
      ))}
    </ul>
  );
}
