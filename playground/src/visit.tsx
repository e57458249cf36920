import { createContext, type ReactNode, use } from "react";
import type { Command } from "../../src/lab/playground/command.ts";
import type { View } from "../../src/lab/playground/view.ts";
import type { VisitState } from "./use-visit.ts";

export type OpenVisit = VisitState & { view: View };

export const VisitContext = createContext<OpenVisit | undefined>(undefined);

export function useOpenVisit(): OpenVisit {
  const visit = use(VisitContext);
  if (!visit) throw new Error("This part of the page needs a VisitContext.");
  return visit;
}

interface Props {
  command: Command;
  className?: string;
  disabled?: boolean;
  children: ReactNode;
}

/** While a command runs it is inert but not `disabled`, which would drop the keyboard's place. */
export function CommandButton({ command, ...button }: Props): ReactNode {
  const { running, send } = useOpenVisit();
  return (
    <button
      {...button}
      type="button"
      aria-disabled={running ? true : undefined}
      // The second half of a double click could land on a card that the first half brought up.
      onClick={(event) => event.detail < 2 && void send(command)}
    />
  );
}
