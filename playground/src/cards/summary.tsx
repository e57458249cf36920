// biome-ignore-all lint/suspicious/noArrayIndexKey: the pieces of one text never move.
import type { ReactNode } from "react";

const BULLET = /^[-*+] /;
const EMPHASIS = /(\*\*[^*]+\*\*|\*[^*\s][^*]*\*)/;

/** Operations 3: paragraphs, lists and emphasis. All else, such as a link, an image or HTML, stays the text it is. */
export function Summary({ text }: { text: string }): ReactNode {
  const blocks = text.trim().split(/\n\s*\n/);
  return (
    <div className="summary">
      {blocks.map((block, index) => (
        <Block key={index} lines={block.split("\n")} />
      ))}
    </div>
  );
}

function Block({ lines }: { lines: string[] }): ReactNode {
  if (!lines.every((line) => BULLET.test(line))) return <p>{emphasize(lines.join("\n"))}</p>;
  return (
    <ul>
      {lines.map((line, index) => (
        <li key={index}>{emphasize(line.replace(BULLET, ""))}</li>
      ))}
    </ul>
  );
}

function emphasize(text: string): ReactNode[] {
  // Splitting on a group leaves the matches at the odd places.
  return text.split(EMPHASIS).map((piece, index) => {
    if (index % 2 === 0) return piece;
    return piece.startsWith("**") ? (
      <strong key={index}>{piece.slice(2, -2)}</strong>
    ) : (
      <em key={index}>{piece.slice(1, -1)}</em>
    );
  });
}
