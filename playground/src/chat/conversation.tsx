import { type ReactNode, useEffect, useRef } from "react";
import type { Entry, View } from "../../src/lab/playground/view.ts";
import { ApprovalCard } from "./approval-card.tsx";
import { OrderCard } from "./order-card.tsx";
import type { Send } from "./use-visit.ts";

interface Controls {
  busy: boolean;
  send: Send;
}

export function Conversation({ view, ...controls }: Controls & { view: View }): ReactNode {
  const log = useRef<HTMLDivElement>(null);
  const lastId = view.entries.at(-1)?.id;
  useEffect(() => {
    if (lastId) log.current?.lastElementChild?.scrollIntoView({ block: "start" });
  }, [lastId]);

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it.
    <div className="log" role="log" aria-label="Messages" tabIndex={0} ref={log}>
      {view.entries.length === 0 && <Welcome />}
      {view.entries.map((entry) => (
        <Message key={entry.id} entry={entry} {...controls} />
      ))}
      <Prompt view={view} {...controls} />
    </div>
  );
}

function Welcome(): ReactNode {
  return (
    <div className="welcome">
      <h2>Watch an agent change an order, on terms that you approve.</h2>
      <ol>
        <li>It finds a noodle bar and reads the menu.</li>
        <li>You give it permission on the store's own page.</li>
        <li>The store quotes its terms, and you decide.</li>
      </ol>
      <p className="soft">
        A script picks the calls, so you need no API key. Every answer comes from the store, over the Personal Agent
        Protocol. Nothing is charged or shipped.
      </p>
    </div>
  );
}

function Message({ entry, ...controls }: Controls & { entry: Entry }): ReactNode {
  if (entry.kind === "order") return <OrderCard title={entry.title} order={entry.order} />;
  if (entry.kind === "terms") return <ApprovalCard pending={entry.pending} decision={entry.decision} {...controls} />;
  return (
    <p className={entry.kind}>
      <span className="unseen">{entry.kind === "visitor" ? "You: " : "Agent: "}</span>
      {entry.text}
    </p>
  );
}

/** What the script waits for, other than an approval. */
function Prompt({ view: { waiting, company }, busy, send }: Controls & { view: View }): ReactNode {
  if (waiting?.for === "sign_in") {
    return (
      <div className="prompt">
        <button type="button" className="primary" disabled={busy} onClick={() => send({ type: "sign_in" })}>
          Sign in at <bdi>{company?.name}</bdi>
        </button>
        <span className="soft">
          Asks {company?.domain} for <code>{waiting.scopes.join(" ")}</code>
        </span>
      </div>
    );
  }
  if (waiting?.for !== "outcome") return null;
  return (
    <div className="prompt">
      <button type="button" className="primary" disabled={busy} onClick={() => send({ type: "check_again" })}>
        Check again
      </button>
      <span className="soft">This is safe: the store acts on one approval only once.</span>
    </div>
  );
}
