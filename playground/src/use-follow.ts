import { type RefObject, useEffect, useRef } from "react";

const NEAR_THE_END = 80;

/**
 * Keeps a growing list at its end, unless the reader has scrolled back. A new `restart` forgets that, and a
 * false one leaves the list at its start.
 * An open card that is taller than the list is shown from its top, so that nobody meets its buttons before its terms.
 * A problem that comes after it must be seen, though: it is the answer to one of those buttons.
 */
export function useFollow(restart: unknown): RefObject<HTMLDivElement | null> {
  const ref = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const list = ref.current;
    if (!list || !restart) return void list?.scrollTo({ top: 0 });
    let target = 0;
    const follow = (): void => {
      if (list.scrollTop < Math.min(target, list.scrollHeight - list.clientHeight) - NEAR_THE_END) return;
      // What the reader has unfolded must stay where it is.
      if (list.querySelector(".fold[open], .more[open]")) return;
      const card = list.querySelector<HTMLElement>(".visitor:not(:has(~ .visitor)) ~ .card.open:not(:has(~ .problem))");
      list.scrollTop = card ? card.offsetTop - 12 : list.scrollHeight;
      target = list.scrollTop;
    };
    const resized = new ResizeObserver(follow);
    const changed = new MutationObserver(follow);
    resized.observe(list);
    changed.observe(list, { childList: true, characterData: true, subtree: true });
    return () => {
      resized.disconnect();
      changed.disconnect();
    };
  }, [restart]);
  return ref;
}
