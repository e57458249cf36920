import type { ReactNode } from "react";
import type { Command } from "../../../src/lab/playground/command.ts";
import { Problem } from "../problem.tsx";
import { ReachNotice } from "../reach-notice.tsx";
import { CommandButton, useOpenVisit } from "../visit.tsx";
import { Composer } from "./composer.tsx";
import { Conversation } from "./conversation.tsx";

const DOING: Partial<Record<Command["type"], string>> = {
  approve: "Sending your approval…",
  sign_in: "Starting the sign-in…",
  connect: "Discovering the Company…",
  disconnect: "Revoking the sign-in…",
  check_again: "Asking the Company…",
};

/** `model` is the ID of the one that answers, if any does. */
export function Chat({ model }: { model: string | undefined }): ReactNode {
  const { view, running, error } = useOpenVisit();
  const hasTerms = view.entries.some((entry) => entry.kind === "approval" && entry.decision === "open");
  return (
    <section className="pane chat" aria-label="Chat">
      <Conversation />
      <div className="bottom">
        <p className="status" role="status">
          {running ? (DOING[running] ?? "Working…") : hasTerms && "Your turn: decide at the end of the terms."}
        </p>
        <ReachNotice websites={view.lab.stores.map(({ website }) => website)} />
        {error && <Problem isAlert>{error}</Problem>}
        <Composer hasModel={model !== undefined} />
        <div className="footnote soft">
          <span>
            {model ? `${model} answers, with your key.` : "Scripted: no model, but the real protocol."} The lab's stores
            charge and ship nothing.
          </span>
          {view.entries.length > 0 && (
            <CommandButton className="small" command={{ type: "clear" }}>
              New chat
            </CommandButton>
          )}
        </div>
      </div>
    </section>
  );
}
