import { type ReactNode, useState } from "react";
import { useOpenVisit } from "../visit.tsx";

export interface Target {
  domain: string;
  version?: string;
}

interface Props {
  /** The domain and version to start with. */
  initial: Target;
  hasDomainField: boolean;
  /** What no version means. */
  anyVersion: string;
  action: string;
  isBusy: boolean;
  onSubmit(target: Target): void;
}

/** Asks for a Company and a version, to connect or to check. */
export function TargetForm({ initial, hasDomainField, anyVersion, action, isBusy, onSubmit }: Props): ReactNode {
  const { lab } = useOpenVisit().view;
  const [domain, setDomain] = useState(initial.domain);
  const [version, setVersion] = useState(initial.version ?? "");
  return (
    <form
      className="target"
      onSubmit={(event) => {
        event.preventDefault();
        if (!isBusy) onSubmit(version ? { domain, version } : { domain });
      }}
    >
      {hasDomainField && (
        <label className="field domain">
          Domain
          <input
            required
            list="store-domains"
            inputMode="url"
            placeholder="shop.example"
            autoCapitalize="none"
            spellCheck={false}
            value={domain}
            onChange={(event) => setDomain(event.target.value)}
          />
        </label>
      )}
      <label className="field">
        Version
        <select value={version} onChange={(event) => setVersion(event.target.value)}>
          <option value="">{anyVersion}</option>
          {lab.versions.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      </label>
      <button type="submit" aria-disabled={isBusy || undefined}>
        {action}
      </button>
    </form>
  );
}
