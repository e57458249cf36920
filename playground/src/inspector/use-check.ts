import type { Report } from "papaver/check";
import { useRef, useState } from "react";
import type { CheckCommand } from "../../../src/lab/playground/command.ts";
import type { CheckEvent } from "../../../src/lab/playground/view.ts";
import { messageOf, post } from "../api.ts";

type Run =
  | { type: "progress"; done: number; total: number }
  | { type: "report"; domain: string; report: Report }
  | { type: "problem"; text: string };

export interface Check {
  run: Run | undefined;
  start(command: CheckCommand): Promise<void>;
  stop(): void;
}

export function useCheck(): Check {
  const [run, setRun] = useState<Run>();
  const aborter = useRef<AbortController>(undefined);

  async function start(command: CheckCommand): Promise<void> {
    aborter.current = new AbortController();
    const { signal } = aborter.current;
    setRun({ type: "progress", done: 0, total: 0 });
    let text = "The check was cut short, so there is no report.";
    try {
      for await (const event of await post<CheckEvent>("/api/check", command, signal)) {
        setRun(event);
        if (event.type !== "progress") return;
      }
    } catch (failure) {
      text = messageOf(failure);
    }
    setRun(signal.aborted ? undefined : { type: "problem", text });
  }

  return { run, start, stop: () => aborter.current?.abort() };
}
