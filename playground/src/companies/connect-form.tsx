import { type ReactNode, useState } from "react";
import { Problem } from "../problem.tsx";
import { useOpenVisit } from "../visit.tsx";
import { type Target, TargetForm } from "./target-form.tsx";

/** Without `target` it asks for the domain too. A refusal is told here, since a phone hides the chat meanwhile. */
export function ConnectForm({ target, action }: { target?: Target; action: string }): ReactNode {
  const { running, send } = useOpenVisit();
  const [problem, setProblem] = useState<string>();

  async function connect(chosen: Target): Promise<void> {
    setProblem(undefined);
    setProblem((await send({ type: "connect", ...chosen })).problem);
  }

  return (
    <>
      <TargetForm
        initial={target ?? { domain: "" }}
        hasDomainField={!target}
        anyVersion="Newest"
        action={action}
        isBusy={running !== undefined}
        onSubmit={connect}
      />
      {problem && <Problem isAlert>{problem}</Problem>}
    </>
  );
}
