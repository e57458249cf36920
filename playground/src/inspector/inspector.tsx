import { type KeyboardEvent, type ReactNode, useEffect, useState } from "react";
import type { Inspection } from "../../../src/lab/playground/view.ts";
import { fetchInspection, messageOf } from "../api.ts";
import { Problem } from "../problem.tsx";
import { useFollow } from "../use-follow.ts";
import { useOpenVisit } from "../visit.tsx";
import { Checker } from "./checker.tsx";
import { Documents, Sessions } from "./dossiers.tsx";
import { Exchanges } from "./exchanges.tsx";
import { Steps } from "./steps.tsx";
import { useCheck } from "./use-check.ts";

const TABS = ["Steps", "Requests", "Discovery", "Session", "Check"] as const;
type Tab = (typeof TABS)[number];

export function Inspector(): ReactNode {
  const [tab, setTab] = useState<Tab>("Steps");
  const { inspection, error } = useInspection();
  const check = useCheck();
  const panel = useFollow((tab === "Steps" || tab === "Requests") && tab);

  function move(event: KeyboardEvent<HTMLElement>): void {
    const at = TABS.indexOf(tab);
    const to = { ArrowLeft: at - 1, ArrowRight: (at + 1) % TABS.length, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    setTab(TABS.at(to) ?? tab);
    [...event.currentTarget.querySelectorAll("button")].at(to)?.focus();
  }

  return (
    <section className="pane inspector" aria-labelledby="inspector">
      <h2 id="inspector" className="label">
        Inspector
      </h2>
      <div className="switch" role="tablist" aria-labelledby="inspector" onKeyDown={move}>
        {TABS.map((name) => (
          <button
            key={name}
            type="button"
            role="tab"
            aria-selected={name === tab}
            tabIndex={name === tab ? 0 : -1}
            onClick={() => setTab(name)}
          >
            {name}
          </button>
        ))}
      </div>
      {error && <Problem>{error}</Problem>}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it. */}
      <div key={tab} className="scrolls" role="tabpanel" aria-label={tab} tabIndex={0} ref={panel}>
        {tab === "Steps" && <Steps steps={inspection.steps} />}
        {tab === "Requests" && <Exchanges exchanges={inspection.exchanges} />}
        {tab === "Discovery" && <Documents companies={inspection.companies} />}
        {tab === "Session" && <Sessions companies={inspection.companies} />}
        {tab === "Check" && <Checker {...check} />}
      </div>
    </section>
  );
}

/** Read again whenever a command has ended. */
function useInspection(): { inspection: Inspection; error: string | undefined } {
  const { running } = useOpenVisit();
  const [inspection, setInspection] = useState<Inspection>({ companies: [], exchanges: [], steps: [] });
  const [error, setError] = useState<string>();
  useEffect(() => {
    if (running) return;
    let isLatest = true;
    setError(undefined);
    fetchInspection().then(
      (next) => isLatest && setInspection(next),
      (failure: unknown) => isLatest && setError(messageOf(failure)),
    );
    return () => {
      isLatest = false;
    };
  }, [running]);
  return { inspection, error };
}
