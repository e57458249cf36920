import { type ReactNode, useState } from "react";
import type { Send } from "./use-visit.ts";

const FIRST_REQUEST = "Move my delivery to Saturday and add a side of gyoza";
const SUGGESTIONS = ["Add a matcha ice cream and move it to Sunday lunchtime", "Show my order"];

interface Props {
  isFirst: boolean;
  isIdle: boolean;
  busy: boolean;
  send: Send;
}

export function Composer({ isFirst, isIdle, busy, send }: Props): ReactNode {
  const [text, setText] = useState(isFirst ? FIRST_REQUEST : "");

  function submit(): void {
    if (busy || text.trim() === "") return;
    send({ type: "say", text });
    setText("");
  }

  return (
    <form action={submit}>
      {!isFirst && isIdle && (
        <div className="suggestions">
          {SUGGESTIONS.map((suggestion) => (
            <button
              key={suggestion}
              type="button"
              className="small"
              disabled={busy}
              onClick={() => send({ type: "say", text: suggestion })}
            >
              {suggestion}
            </button>
          ))}
        </div>
      )}
      <div className="composer">
        <textarea
          aria-label="Your request"
          placeholder="Ask for a change to your order"
          rows={1}
          maxLength={300}
          value={text}
          onChange={(event) => setText(event.target.value)}
          onKeyDown={(event) => {
            if (event.key !== "Enter" || event.nativeEvent.isComposing) return;
            event.preventDefault();
            submit();
          }}
        />
        <button type="submit" className={isIdle ? "primary" : undefined} disabled={busy}>
          Send
        </button>
      </div>
    </form>
  );
}
