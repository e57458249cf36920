import type { ReactNode } from "react";

interface Props {
  isOn: boolean;
  /** Whether a sign-in without it would not help. */
  isNeeded: boolean;
  onChange(isOn: boolean): void;
}

export function AllowChanges({ isOn, isNeeded, onChange }: Props): ReactNode {
  return (
    <label className="tick">
      <input type="checkbox" checked={isOn} onChange={(event) => onChange(event.target.checked)} />
      <span>
        <strong>Also allow changes</strong>
        <span className="soft">
          {isNeeded ? "Tick this to go on." : "Without this, the Agent can only look."} You still approve each change.
        </span>
      </span>
    </label>
  );
}
