import type { ReactNode } from "react";
import { lookOf, Mark } from "../company-label.tsx";
import { Icon } from "../icon.tsx";
import { CommandButton, useOpenVisit } from "../visit.tsx";

export function Welcome(): ReactNode {
  return (
    <div className="welcome">
      <h2>
        Your Agent runs the errand. <em>You approve the terms.</em>
      </h2>
      <p>
        Pick a request. The Agent finds the store, you sign in on the store's own page, and nothing changes until you
        say so.
      </p>
      <Samples perStore={2} />
    </div>
  );
}

export function Samples({ perStore }: { perStore?: number }): ReactNode {
  const { lab } = useOpenVisit().view;
  return (
    <ul className="samples plain">
      {lab.stores.map(({ name, domain, samples }) => (
        <li key={domain} className={`hue-${lookOf(domain, lab)}`}>
          <h3>
            <Mark domain={domain} />
            {name}
          </h3>
          {samples.slice(0, perStore).map((text) => (
            <CommandButton key={text} command={{ type: "say", text }}>
              {text}
              <Icon name="next" />
            </CommandButton>
          ))}
        </li>
      ))}
    </ul>
  );
}
