import type { ReactNode } from "react";
import { Icon } from "./icon.tsx";

/** `isAlert` is for one outside the conversation, whose new messages are read out anyway. */
export function Problem({ children, isAlert }: { children: ReactNode; isAlert?: boolean }): ReactNode {
  return (
    <p className="problem" role={isAlert ? "alert" : undefined}>
      <Icon name="alert" />
      <span>{children}</span>
    </p>
  );
}
