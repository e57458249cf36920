import { type ReactNode, useEffect } from "react";
import { useFollow } from "../use-follow.ts";
import { useOpenVisit } from "../visit.tsx";
import { Message } from "./message.tsx";
import { Samples, Welcome } from "./welcome.tsx";

export function Conversation(): ReactNode {
  const { view, running } = useOpenVisit();
  const { entries } = view;
  const isEmpty = entries.length === 0;
  const log = useFollow(!isEmpty && (running ?? "idle"));
  const isWaiting = entries.some(
    (entry) => ("state" in entry ? entry.state : "decision" in entry && entry.decision) === "open",
  );

  useEffect(() => {
    // The button that was pressed is about to go. The log takes the focus, and a new card never does.
    if (running && log.current?.contains(document.activeElement)) log.current.focus({ preventScroll: true });
  }, [running, log]);

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it.
    <div className="log scrolls" role="log" aria-label="Messages" aria-busy={!!running} tabIndex={0} ref={log}>
      {isEmpty && <Welcome />}
      {entries.map((entry) => (
        <Message key={entry.id} entry={entry} />
      ))}
      {!isEmpty && !isWaiting && !running && (
        <details className="more">
          <summary>
            <h2>Try another request</h2>
          </summary>
          <Samples />
        </details>
      )}
    </div>
  );
}
