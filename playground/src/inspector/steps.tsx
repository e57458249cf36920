import type { ReactNode } from "react";
import type { Inspection } from "../../../src/lab/playground/view.ts";
import { Empty, Section } from "./parts.tsx";

/** The Agent's own trace. The Company is named where it changes, and its URLs are cut down to their paths. */
export function Steps({ steps }: Pick<Inspection, "steps">): ReactNode {
  if (steps.length === 0)
    return <Empty>Each step of the protocol will appear here, with its section of the specification.</Empty>;
  return (
    <ol className="steps plain">
      {steps.map(({ id, step, section, ok, message, company }, index) => (
        <li key={id} className={ok ? undefined : "refused"}>
          <div>
            <strong>
              {step.replaceAll("_", " ")}
              {ok ? "" : " · problem"}
              {company && company !== steps[index - 1]?.company && <span className="soft"> at {company}</span>}
            </strong>
            <Section section={section} />
          </div>
          <bdi>{message.replaceAll(`https://${company}/`, "/").replaceAll(`http://${company}/`, "/")}</bdi>
        </li>
      ))}
    </ol>
  );
}
