import { type ReactNode, type SyntheticEvent, useState } from "react";
import type { MAX_SENTENCE } from "../../../src/lab/playground/command.ts";
import { Icon } from "../icon.tsx";
import { useOpenVisit } from "../visit.tsx";

const MAX_LENGTH: typeof MAX_SENTENCE = 2000;

export function Composer({ hasModel }: { hasModel: boolean }): ReactNode {
  const { running, send, stop } = useOpenVisit();
  const [text, setText] = useState("");
  // Stopping ends a reply. It cannot take back a decision, so it is not offered where that is all there is.
  const canStop = running === "say" || (running !== undefined && hasModel);

  async function submit(event: SyntheticEvent): Promise<void> {
    event.preventDefault();
    if (running || text.trim() === "") return;
    setText("");
    const { wasTaken } = await send({ type: "say", text });
    if (!wasTaken) setText((typed) => [text, typed].join(" ").trim());
  }

  return (
    <form className="composer" onSubmit={submit}>
      <textarea
        aria-label="Your request"
        placeholder="Ask your Agent"
        rows={1}
        maxLength={MAX_LENGTH}
        value={text}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={(event) => {
          if (event.key === "Enter" && !event.shiftKey && !event.nativeEvent.isComposing) void submit(event);
        }}
      />
      <button
        type="button"
        className={canStop ? undefined : "primary"}
        aria-label={canStop ? "Stop" : "Send"}
        onClick={canStop ? stop : submit}
      >
        <Icon name={canStop ? "stop" : "send"} />
      </button>
    </form>
  );
}
