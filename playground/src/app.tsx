import type { ReactNode } from "react";
import type { View } from "../../src/lab/playground/view.ts";
import { Composer } from "./composer.tsx";
import { Conversation } from "./conversation.tsx";
import { ReachNotice } from "./reach-notice.tsx";
import { Steps } from "./steps.tsx";
import { type Send, useVisit } from "./use-visit.ts";

export function App(): ReactNode {
  const { view, busy, error, send } = useVisit();
  return (
    <>
      <header className="top">
        <img src="/icon.svg" alt="" />
        <h1>Papaver playground</h1>
        <span className="tag">Scripted agent, no model</span>
        {view && (
          <a href={view.storeUrl} target="_blank" rel="noreferrer">
            Open the store
          </a>
        )}
      </header>
      <main>
        <section className="chat" aria-label="Conversation">
          {view && <Access company={view.company} busy={busy} send={send} />}
          {view && <ReachNotice storeUrl={view.storeUrl} />}
          {view && <Conversation view={view} busy={busy} send={send} />}
          <div className="bottom">
            <p className="status" role="status">
              {busy && (view ? "Talking to the store…" : "Loading…")}
            </p>
            {error && (
              <p className="problem" role="alert">
                {error}
              </p>
            )}
            {view && <Composer isFirst={view.entries.length === 0} isIdle={!view.waiting} busy={busy} send={send} />}
          </div>
        </section>
        <Steps steps={view?.steps ?? []} storeUrl={view?.storeUrl ?? ""} />
      </main>
    </>
  );
}

function Access({ company, busy, send }: { company: View["company"]; busy: boolean; send: Send }): ReactNode {
  if (!company?.scopes.length) return null;
  return (
    <div className="access">
      <span>
        Signed in at <bdi>{company.name}</bdi> with <code>{company.scopes.join(" ")}</code>
      </span>
      <button type="button" className="small" disabled={busy} onClick={() => send({ type: "disconnect" })}>
        Disconnect
      </button>
    </div>
  );
}
