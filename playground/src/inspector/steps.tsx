import { type ReactNode, useEffect, useRef } from "react";
import type { View } from "../../src/lab/playground/view.ts";

/** The Agent's own trace, one line for each protocol step. The store's URLs are cut down to their paths. */
export function Steps({ steps, storeUrl }: Pick<View, "steps" | "storeUrl">): ReactNode {
  const list = useRef<HTMLOListElement>(null);
  const lastId = steps.at(-1)?.id;
  useEffect(() => {
    if (lastId) list.current?.scrollTo({ top: list.current.scrollHeight });
  }, [lastId]);

  return (
    <section className="steps" aria-labelledby="steps">
      <h2 id="steps">Protocol steps</h2>
      {steps.length === 0 ? (
        <p className="soft">Each step will appear here, with its section of the specification.</p>
      ) : (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it.
        <ol ref={list} tabIndex={0} aria-labelledby="steps">
          {steps.map(({ id, step, section, ok, message }) => (
            <li key={id} className={ok ? undefined : "refused"}>
              <div>
                <strong>
                  {step.replaceAll("_", " ")}
                  {ok ? "" : " · refused"}
                </strong>
                <span className="section">{section.replace(/\d/, "§$&")}</span>
              </div>
              <bdi>{message.replaceAll(`${storeUrl}/`, "/")}</bdi>
            </li>
          ))}
        </ol>
      )}
    </section>
  );
}
