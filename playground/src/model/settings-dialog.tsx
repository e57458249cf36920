import { type ComponentProps, type ReactNode, useEffect, useRef, useState } from "react";
import type { ModelSettings } from "../../../src/lab/playground/model/settings.ts";
import type { LabView } from "../../../src/lab/playground/view.ts";

type Provider = ModelSettings["provider"];

const PROVIDERS: [Provider, string][] = [
  ["anthropic", "Anthropic"],
  ["openai", "OpenAI"],
  ["compatible", "Compatible URL"],
];

interface Props {
  saved: ModelSettings | undefined;
  lab: LabView;
  onSave(settings: ModelSettings | undefined): void;
  onClose(): void;
}

/** Another provider starts afresh, so that one provider's key is never sent to another. */
function blank(provider: Provider, lab: LabView): ModelSettings {
  return { provider, key: "", model: lab.models[provider][0] ?? "" };
}

export function SettingsDialog({ saved, lab, onSave, onClose }: Props): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const [draft, setDraft] = useState(saved ?? blank("anthropic", lab));
  useEffect(() => dialog.current?.showModal(), []);

  function forget(): void {
    onSave(undefined);
    dialog.current?.close();
  }
  function field(label: string, name: "key" | "model" | "baseUrl", more: ComponentProps<"input">): ReactNode {
    return (
      <label className="field">
        {label}
        <input
          required
          {...more}
          autoComplete="off"
          autoCapitalize="none"
          spellCheck={false}
          value={draft[name] ?? ""}
          onChange={(event) => setDraft({ ...draft, [name]: event.target.value.trim() })}
        />
      </label>
    );
  }

  const isCompatible = draft.provider === "compatible";
  return (
    <dialog ref={dialog} aria-labelledby="model-title" onClose={onClose}>
      <form className="stack" method="dialog" onSubmit={() => onSave(draft)}>
        <h2 id="model-title">Bring your own model</h2>
        <p className="soft">It can read and ask for changes. It cannot sign in, approve or see a token.</p>
        <fieldset className="switch" aria-label="Provider">
          {PROVIDERS.filter(([id]) => lab.mode === "local" || id !== "compatible").map(([id, name]) => (
            <button
              key={id}
              type="button"
              aria-pressed={id === draft.provider}
              onClick={() => id !== draft.provider && setDraft(id === saved?.provider ? saved : blank(id, lab))}
            >
              {name}
            </button>
          ))}
        </fieldset>
        {isCompatible &&
          field("OpenAI-compatible URL", "baseUrl", { type: "url", placeholder: "http://localhost:11434/v1" })}
        {field(isCompatible ? "API key, if it needs one" : "API key", "key", {
          type: "password",
          required: !isCompatible,
        })}
        {field("Model", "model", { list: "models" })}
        <datalist id="models">
          {lab.models[draft.provider].map((model) => (
            <option key={model} value={model} />
          ))}
        </datalist>
        <p className="soft">
          The key is kept only in this tab. It goes with your messages through the lab to the provider, and the lab
          never stores, logs or traces it. The provider bills you for what you use.
        </p>
        <div className="row">
          <button type="submit" className="primary">
            Use this model
          </button>
          <button type="button" onClick={() => dialog.current?.close()}>
            Cancel
          </button>
          {saved && (
            <button type="button" className="small" onClick={forget}>
              Forget the key
            </button>
          )}
        </div>
      </form>
    </dialog>
  );
}
