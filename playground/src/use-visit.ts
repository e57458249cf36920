import { useCallback, useEffect, useState } from "react";
import type { Command } from "../../src/lab/playground/command.ts";
import type { View } from "../../src/lab/playground/view.ts";

export type Send = (command: Command) => void;

export interface VisitState {
  view: View | undefined;
  busy: boolean;
  error: string | undefined;
  send: Send;
}

/** The server holds the visit, and every answer is the whole of it, so a reload loses nothing. */
export function useVisit(): VisitState {
  const [view, setView] = useState<View>();
  const [busy, setBusy] = useState(true);
  const [error, setError] = useState<string>();

  const show = useCallback(async (coming: Promise<View>): Promise<void> => {
    setBusy(true);
    setError(undefined);
    try {
      const next = await coming;
      setView(next);
      if (next.redirect) location.assign(next.redirect);
    } catch (failure) {
      setError(failure instanceof Error ? failure.message : String(failure));
    } finally {
      setBusy(false);
    }
  }, []);

  useEffect(() => void show(arrive()), [show]);
  return { view, busy, error, send: (command) => void show(exchange(command)) };
}

/** The Agent's sign-in callback sends the browser back here with `?sign_in=`. */
async function arrive(): Promise<View> {
  const outcome = new URLSearchParams(location.search).get("sign_in");
  const view = await exchange();
  if (outcome !== "done" && outcome !== "declined" && outcome !== "failed") return view;
  const next = await exchange({ type: "came_back", outcome });
  history.replaceState(null, "", "/");
  return next;
}

async function exchange(command?: Command): Promise<View> {
  const init = command && {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(command),
  };
  const response = await fetch("/api/visit", init).catch(() => {
    throw new Error("The lab does not answer. Check that it is still running, then reload this page.");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}
