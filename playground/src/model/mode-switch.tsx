import { type ReactNode, useState } from "react";
import type { LabView } from "../../../src/lab/playground/view.ts";
import { SettingsDialog } from "./settings-dialog.tsx";
import type { ModelChoice } from "./use-model.ts";

interface Props {
  choice: ModelChoice;
  lab: LabView;
  onChoose(choice: ModelChoice): void;
}

export function ModeSwitch({ choice: { settings, isOn }, lab, onChoose }: Props): ReactNode {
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
          lab={lab}
          onSave={(saved) => onChoose({ settings: saved, isOn: saved !== undefined })}
          onClose={() => setEditing(false)}
        />
      )}
    </>
  );
}
