import { type ReactNode, useEffect, useRef, useState } from "react";
import { ModelSettings, SUGGESTED_MODELS } from "../../../src/lab/playground/model/settings.ts";
import { Problem } from "../problem.tsx";

type Provider = ModelSettings["provider"];

const PROVIDERS: [Provider, string][] = [
  ["anthropic", "Anthropic"],
  ["openai", "OpenAI"],
  ["compatible", "Compatible URL"],
];

interface Props {
  saved: ModelSettings | undefined;
  isLocal: boolean;
  onSave(settings: ModelSettings | undefined): void;
  onClose(): void;
}

/** Another provider starts afresh, so that one provider's key is never sent to another. */
function blank(provider: Provider): ModelSettings {
  return { provider, key: "", model: SUGGESTED_MODELS[provider][0] ?? "" };
}

export function SettingsDialog({ saved, isLocal, onSave, onClose }: Props): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const [draft, setDraft] = useState(saved ?? blank("anthropic"));
  const [fault, setFault] = useState<string>();
  useEffect(() => dialog.current?.showModal(), []);

  function finish(settings: ModelSettings | undefined): void {
    onSave(settings);
    dialog.current?.close();
  }
  function submit(): void {
    const parsed = ModelSettings.safeParse(draft);
    if (parsed.success) finish(parsed.data);
    else setFault(parsed.error.issues[0]?.message);
  }
  function field(label: string, name: "key" | "model" | "baseUrl", more: object): ReactNode {
    return (
      <label className="field">
        {label}
        <input
          {...more}
          autoComplete="off"
          autoCapitalize="none"
          spellCheck={false}
          value={draft[name] ?? ""}
          onChange={(event) => setDraft({ ...draft, [name]: event.target.value })}
        />
      </label>
    );
  }

  const isCompatible = draft.provider === "compatible";
  return (
    <dialog ref={dialog} aria-labelledby="model-title" onClose={onClose}>
      <form className="stack" action={submit}>
        <h2 id="model-title">Bring your own model</h2>
        <p className="soft">It can read and ask for changes. It cannot sign in, approve or see a token.</p>
        <fieldset className="switch" aria-label="Provider">
          {PROVIDERS.filter(([id]) => isLocal || id !== "compatible").map(([id, name]) => (
            <button
              key={id}
              type="button"
              aria-pressed={id === draft.provider}
              onClick={() => id !== draft.provider && setDraft(id === saved?.provider ? saved : blank(id))}
            >
              {name}
            </button>
          ))}
        </fieldset>
        {isCompatible && field("OpenAI-compatible URL", "baseUrl", { placeholder: "http://localhost:11434/v1" })}
        {field(isCompatible ? "API key, if it needs one" : "API key", "key", { type: "password" })}
        {field("Model", "model", { list: "models" })}
        <datalist id="models">
          {SUGGESTED_MODELS[draft.provider].map((model) => (
            <option key={model} value={model} />
          ))}
        </datalist>
        <p className="soft">
          The key is kept only in this tab. It goes with your messages through the lab to the provider, and the lab
          never stores, logs or traces it. The provider bills you for what you use.
        </p>
        {fault && <Problem isAlert>{fault}</Problem>}
        <div className="row">
          <button type="submit" className="primary">
            Use this model
          </button>
          <button type="button" onClick={() => dialog.current?.close()}>
            Cancel
          </button>
          {saved && (
            <button type="button" className="small" onClick={() => finish(undefined)}>
              Forget the key
            </button>
          )}
        </div>
      </form>
    </dialog>
  );
}
