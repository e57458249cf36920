import { z } from "zod";
import { Id } from "../store/ids.ts";
import { CARD } from "./catalogue.ts";

const DeliveryId = Id.describe("From my_deliveries");
const ProductId = Id.describe("From catalogue");
const DeliveryDate = z.iso.date().describe("From delivery_dates");

/** Control and direction characters could make the terms read differently from what is written. */
const Printable = z.string().refine((text) => !/[^\P{Cc}\t\r\n]|[\p{Cs}\p{Bidi_Control}]/u.test(text), {
  error: "expected no control characters",
});
const line = (max: number): z.ZodString =>
  Printable.trim()
    .min(1)
    .max(max)
    .regex(/^[^\t\r\n]*$/, "expected one line");

const Card = z.object({
  message: Printable.optional().describe(`Up to ${CARD.max_characters} characters. Default: "${CARD.default_message}"`),
});

export const Change = z.object({
  delivery_id: DeliveryId,
  product_id: ProductId.optional(),
  date: DeliveryDate.optional(),
  card: Card.optional().describe("Adds a card, or rewrites the one that is there"),
  remove_card: z.boolean().optional(),
});
export type Change = z.infer<typeof Change>;

export const Booking = z.object({
  product_id: ProductId,
  date: DeliveryDate,
  recipient: line(60),
  address: line(120),
  card: Card.optional(),
});
export type Booking = z.infer<typeof Booking>;

export const Cancellation = z.object({ delivery_id: DeliveryId });
export type Cancellation = z.infer<typeof Cancellation>;
