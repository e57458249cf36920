import { type ReactNode, useState } from "react";
import { Chat } from "./chat/chat.tsx";
import { Companies } from "./companies/companies.tsx";
import { Inspector } from "./inspector/inspector.tsx";
import { ModeSwitch } from "./model/mode-switch.tsx";
import { useModel } from "./model/use-model.ts";
import { Problem } from "./problem.tsx";
import { useVisit, type VisitState } from "./use-visit.ts";
import { VisitContext } from "./visit.tsx";

const PANES = ["Chat", "Companies", "Inspector"] as const;

export function App(): ReactNode {
  const [choice, choose] = useModel();
  const model = choice.isOn ? choice.settings : undefined;
  const visit = useVisit(model);
  const { view } = visit;
  const [pane, setPane] = useState<(typeof PANES)[number]>("Chat");
  return (
    <>
      <header className="top">
        <img src="/icon.svg" alt="" />
        <h1>
          Papaver <span>playground</span>
        </h1>
        {view && <ModeSwitch choice={choice} lab={view.lab} onChoose={choose} />}
        <fieldset className="switch panes" aria-label="Show" disabled={!view}>
          {PANES.map((name) => (
            <button key={name} type="button" aria-pressed={name === pane} onClick={() => setPane(name)}>
              {name}
            </button>
          ))}
        </fieldset>
        <a href="#practice">For builders</a>
      </header>
      {view ? (
        <VisitContext value={{ ...visit, view }}>
          <main className={`show-${pane.toLowerCase()}`}>
            <Chat model={model?.model} />
            <Companies showChat={() => setPane("Chat")} />
            <Inspector />
          </main>
        </VisitContext>
      ) : (
        <Opening {...visit} />
      )}
    </>
  );
}

function Opening({ error, reload }: VisitState): ReactNode {
  return (
    <main className="opening">
      {error ? (
        <>
          <Problem isAlert>{error}</Problem>
          <button type="button" onClick={reload}>
            Try again
          </button>
        </>
      ) : (
        <p className="status" role="status">
          Opening the playground…
        </p>
      )}
    </main>
  );
}
