import { type ReactNode, useState } from "react";
import { SettingsDialog } from "./settings-dialog.tsx";
import type { ModelChoice } from "./use-model.ts";

interface Props {
  choice: ModelChoice;
  isLocal: boolean;
  onChoose(choice: ModelChoice): void;
}

export function ModeSwitch({ choice: { settings, isOn }, isLocal, onChoose }: Props): ReactNode {
  const [isEditing, setEditing] = useState(false);
  return (
    <>
      <fieldset className="switch" aria-label="Who answers">
        <button type="button" aria-pressed={!isOn} onClick={() => onChoose({ settings, isOn: false })}>
          Scripted
        </button>
        <button
          type="button"
          aria-pressed={isOn}
          onClick={() => (settings && !isOn ? onChoose({ settings, isOn: true }) : setEditing(true))}
        >
          {isOn ? "Model settings" : "Use a model"}
        </button>
      </fieldset>
      {isEditing && (
        <SettingsDialog
          saved={settings}
          isLocal={isLocal}
          onSave={(saved) => onChoose({ settings: saved, isOn: saved !== undefined })}
          onClose={() => setEditing(false)}
        />
      )}
    </>
  );
}
