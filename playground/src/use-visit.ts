import { useEffect, useEffectEvent, useRef, useState } from "react";
import type { Command } from "../../src/lab/playground/command.ts";
import type { ModelSettings } from "../../src/lab/playground/model/settings.ts";
import type { TurnEvent, View } from "../../src/lab/playground/view.ts";
import { fetchView, messageOf, post } from "./api.ts";

/** The commands that a model may answer. The key is sent with no other. */
const FOR_MODEL = ["say", "approve", "decline", "send_message", "check_again", "dismiss", "came_back"];

interface Sent {
  wasTaken: boolean;
  problem?: string | undefined;
}

export interface VisitState {
  view: View | undefined;
  /** The one command that is under way. Another is not sent meanwhile. */
  running: Command["type"] | undefined;
  error: string | undefined;
  send(command: Command): Promise<Sent>;
  stop(): void;
  reload(): void;
}

/** The server holds the visit, and every turn ends with the whole of it, so a reload loses nothing. */
export function useVisit(model: ModelSettings | undefined): VisitState {
  const [view, setView] = useState<View>();
  const [running, setRunning] = useState<Command["type"]>();
  const [error, setError] = useState<string>();
  const turn = useRef<AbortController>(undefined);

  async function send(command: Command): Promise<Sent> {
    if (turn.current) return { wasTaken: false };
    turn.current = new AbortController();
    const { signal } = turn.current;
    const sent: Sent = { wasTaken: false };
    setRunning(command.type);
    setError(undefined);
    try {
      const body = FOR_MODEL.includes(command.type) ? { ...command, model } : command;
      const events = await post<TurnEvent>("/api/visit", body, signal).catch((failure: unknown) => {
        if (signal.aborted) return [];
        throw failure;
      });
      sent.wasTaken = true;
      for await (const event of events) {
        setView((before) => before && apply(before, event));
        if (event.type === "entry" && event.entry.kind === "problem") sent.problem = event.entry.text;
        if (event.type !== "view") continue;
        if (event.redirect) location.assign(event.redirect);
        return sent;
      }
      // Stopped or cut off. The command may have run all the same, and only the server can tell.
      setView(await fetchView());
      return sent;
    } catch (failure) {
      setError(messageOf(failure));
      return { ...sent, problem: messageOf(failure) };
    } finally {
      turn.current = undefined;
      setRunning(undefined);
    }
  }

  async function arrive(): Promise<void> {
    setError(undefined);
    try {
      setView(await fetchView());
    } catch (failure) {
      return setError(messageOf(failure));
    }
    const command = cameBack(new URLSearchParams(location.search));
    if (command && (await send(command)).wasTaken) history.replaceState(null, "", "/");
  }
  const onOpen = useEffectEvent(arrive);
  useEffect(() => void onOpen(), []);

  return { view, running, error, send, stop: () => turn.current?.abort(), reload: () => void arrive() };
}

function apply(view: View, event: TurnEvent): View {
  if (event.type === "view") return event.view;
  if (event.type === "entry") {
    const others = view.entries.filter(({ id }) => id !== event.entry.id);
    return { ...view, entries: [...others, event.entry].sort((a, b) => a.id - b.id) };
  }
  const entries = view.entries.map((entry) =>
    entry.id === event.id && entry.kind === "agent" ? { ...entry, text: entry.text + event.text } : entry,
  );
  return { ...view, entries };
}

/** The Agent's sign-in callback sends the browser back here with these in the address. */
function cameBack(query: URLSearchParams): Command | undefined {
  const [domain, outcome] = [query.get("company"), query.get("sign_in")];
  const isKnown = outcome === "done" || outcome === "declined" || outcome === "failed";
  return domain && isKnown ? { type: "came_back", domain, outcome } : undefined;
}
