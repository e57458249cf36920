/* Time that runs as usual, and can also jump. Node's own time-outs for headers do not follow it. */
const real = { setTimeout, setInterval, clearTimeout, now: Date.now };
const pending = new Map<unknown, { due: number; fire: () => void }>();
const startedAt = Date.now();
let skipped = 0;
let heldAt: number | undefined;

const controlled =
  (repeats: boolean) =>
  (work: (...values: unknown[]) => void, delay = 0, ...values: unknown[]) => {
    const fire = () => {
      if (repeats) entry.due = Date.now() + delay;
      else clearTimeout(timer);
      work(...values);
    };
    const entry = { due: Date.now() + delay, fire };
    const isHeld = heldAt !== undefined && delay >= 1000;
    const timer = (repeats ? real.setInterval : real.setTimeout)(fire, isHeld ? 3_600_000 : delay);
    // Shorter ones come by themselves. That leaves out undici's, which it sets again with `refresh`.
    if (delay >= 1000) pending.set(timer, entry);
    return timer;
  };

function clear(timer: NodeJS.Timeout) {
  pending.delete(timer);
  real.clearTimeout(timer);
}

Object.assign(globalThis, { setTimeout: controlled(false), setInterval: controlled(true) });
Object.assign(globalThis, { clearTimeout: clear, clearInterval: clear });
Date.now = () => (heldAt ?? real.now()) + skipped;

/** Moves only by jumps, so that a rate's minute does not end because the machine is slow. */
export const stillClock = () => startedAt + skipped;

/** While it is held, time moves only by jumps, for timers of a second or more that are set meanwhile. */
export function holdTime(isHeld: boolean) {
  heldAt = isHeld ? real.now() : undefined;
}

export function jump(seconds: number) {
  skipped += seconds * 1000;
  for (const [timer, { due, fire }] of [...pending]) if (due <= Date.now() && pending.has(timer)) fire();
}
