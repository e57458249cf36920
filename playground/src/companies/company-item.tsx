import { type ReactNode, useState } from "react";
import type { CompanyView, StoreView } from "../../../src/lab/playground/view.ts";
import { counted } from "../../../src/protocol/text.ts";
import { AllowChanges } from "../cards/allow-changes.tsx";
import { CompanyLabel, OutLink } from "../company-label.tsx";
import { Problem } from "../problem.tsx";
import { CommandButton } from "../visit.tsx";
import { ConnectForm } from "./connect-form.tsx";

interface Props {
  company: StoreView | CompanyView;
  /** Undefined until the Agent has discovered it. */
  known: CompanyView | undefined;
}

export function CompanyItem({ company, known }: Props): ReactNode {
  const { domain, website } = company;
  const [allowChanges, setAllowChanges] = useState(false);
  const isSignedIn = !!known?.granted.length;
  const hasChanges = known?.scopes.some(({ changes }) => changes !== "none") ?? true;
  const canSignIn = (known?.canSignIn ?? true) && (!isSignedIn || (hasChanges && !known?.allowsChanges));
  return (
    <details className={known ? "company connected" : "company"} aria-label={domain}>
      <summary>
        <CompanyLabel company={company} />
        {known && (
          <span className="row">
            <span className={isSignedIn ? "badge good" : "badge"}>{accessAt(known)}</span>{" "}
            <span className="badge">{known.pinned ? `Pinned to ${known.version}` : known.version}</span>
          </span>
        )}
      </summary>
      <div className="stack">
        {"blurb" in company && <p className="soft">{company.blurb}</p>}
        {known && (
          <p className="soft">
            {counted(known.tools.length, "tool")}.{" "}
            {known.offersOperations
              ? "It quotes terms before a change."
              : "It quotes no terms, so you approve the request."}
          </p>
        )}
        {known?.warnings.map((warning) => (
          <Problem key={warning}>{warning}</Problem>
        ))}
        {isSignedIn && (
          <ul className="row plain" aria-label="Granted scopes">
            {known.granted.map((scope) => (
              <li key={scope} className="badge">
                {scope}
              </li>
            ))}
          </ul>
        )}
        {canSignIn && hasChanges && <AllowChanges isOn={allowChanges} isNeeded={false} onChange={setAllowChanges} />}
        <div className="row">
          {canSignIn && (
            <CommandButton
              className="small primary"
              disabled={isSignedIn && !allowChanges}
              command={{ type: "sign_in", domain, allowChanges }}
            >
              {allowChanges || isSignedIn ? "Sign in" : "Sign in read-only"}
            </CommandButton>
          )}
          {(isSignedIn || known?.isStore === false) && (
            <CommandButton className="small" command={{ type: "disconnect", domain }}>
              Disconnect
            </CommandButton>
          )}
          <OutLink href={website}>Website</OutLink>
        </div>
        <ConnectForm
          key={known?.pinned}
          target={known?.pinned ? { domain, version: known.pinned } : { domain }}
          action={known ? "Reconnect" : "Connect"}
        />
      </div>
    </details>
  );
}

function accessAt({ granted, allowsChanges }: CompanyView): string {
  if (granted.length === 0) return "Signed out";
  return allowsChanges ? "Changes allowed" : "Read-only";
}
