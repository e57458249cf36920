// biome-ignore-all lint/suspicious/noArrayIndexKey: the pieces of one text never move.
import type { ReactNode } from "react";
import { spansOf } from "../../../src/protocol/emphasis.ts";

const BULLET = /^[ \t]*[-*+] +/m;

/** Operations 3: paragraphs, lists and emphasis. All else, such as a link, an image or HTML, stays the text it is. */
export function Summary({ text }: { text: string }): ReactNode {
  const blocks = text.trim().split(/\n\s*\n/);
  return (
    <div className="summary">
      {blocks.map((block, index) => (
        <Block key={index} text={block} />
      ))}
    </div>
  );
}

/** A list needs no blank line before it. */
function Block({ text }: { text: string }): ReactNode {
  const [lead, ...items] = text.split(BULLET).map((part) => part.trim());
  return (
    <>
      {lead && <p>{emphasize(lead)}</p>}
      {items.length > 0 && (
        <ul>
          {items.map((item, index) => (
            <li key={index}>{emphasize(item)}</li>
          ))}
        </ul>
      )}
    </>
  );
}

function emphasize(markdown: string): ReactNode[] {
  return spansOf(markdown).map(({ text, style: Tag }, index) =>
    Tag === "plain" ? text : <Tag key={index}>{text}</Tag>,
  );
}
