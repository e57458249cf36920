import { Refusal } from "papaver/company";
import { addDays, dateOf, weekdayOf } from "../store/dates.ts";
import { isOpen, slotLabel, WINDOWS, type Window } from "./calendar.ts";
import { conflict, type State } from "./state.ts";

export interface Slot {
  date: string;
  window: Window;
}

const DAYS_AHEAD = 14;
const USUAL_PLACES = 6;
/** The places that the rest of the neighbourhood leaves, where that is fewer than usual. */
const BUSY: Record<string, number> = {
  "Friday evening": 0,
  "Saturday morning": 0,
  "Sunday morning": 1,
  "Sunday evening": 0,
};

export function slotId({ date, window }: Slot): string {
  return `${date}-${window}`;
}

export function feeOf({ date }: Slot): number {
  return ["Saturday", "Sunday"].includes(weekdayOf(date)) ? 495 : 295;
}

/** Those of the next two weeks that are before their cut-off, full ones too. */
export function upcomingSlots(now: number): Slot[] {
  return Array.from({ length: DAYS_AHEAD }, (_, index) => addDays(dateOf(now), index + 1))
    .filter((date) => isOpen(date, now))
    .flatMap((date) => WINDOWS.map((window) => ({ date, window })));
}

/** A recurring delivery holds its place in every week, unless it is paused. */
export function placesLeft(state: State, slot: Slot): number {
  const weekday = weekdayOf(slot.date);
  const taken = Object.values(state.accounts).flatMap(({ orders, recurring }) => [
    ...orders.filter((order) => !order.isCancelled && order.date === slot.date),
    ...(!recurring.isPaused && recurring.date <= slot.date && weekdayOf(recurring.date) === weekday ? [recurring] : []),
  ]);
  return (
    (BUSY[`${weekday} ${slot.window}`] ?? USUAL_PLACES) - taken.filter(({ window }) => window === slot.window).length
  );
}

export function bookableSlot(state: State, id: string, now: number): Slot {
  const slot = upcomingSlots(now).find((slot) => slotId(slot) === id);
  if (!slot) throw new Refusal("slot_unavailable", "That slot is past its cut-off, or is not one that we offer.");
  if (placesLeft(state, slot) < 1) throw slotFull(slot);
  return slot;
}

export function slotFull(slot: Slot): Refusal {
  return conflict("slot_full", `The van is full on ${slotLabel(slot)}. Choose another slot.`);
}
