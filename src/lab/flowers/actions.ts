import type { ScopeDefinition } from "papaver/company";
import { z } from "zod";
import { toolsFor } from "../store/index.ts";
import { Booking, Cancellation, Change } from "./inputs.ts";
import { quoteBooking, quoteCancellation, quoteChange } from "./quotes.ts";
import { Catalogue, catalogueOf, DeliveryView, deliveriesOf, OfferedDay, offeredDays, type Shop } from "./shop.ts";

export const SCOPES: Record<string, ScopeDefinition> = {
  "deliveries:read": {
    description: "See your deliveries, with their recipients, addresses and cards",
    changes: "none",
    personalData: true,
    signInTypes: ["direct", "device", "mediated"],
  },
  "deliveries:write": {
    description: "Ask to book, change or cancel a delivery, which you then confirm on our page",
    changes: "irreversible",
    personalData: true,
  },
};

const { read, change } = toolsFor<Shop>();

/** The florist takes no Agent's word for a change. */
const CONFIRMED = { scopes: ["deliveries:write"], confirm: true, output: DeliveryView } as const;
const ON_OUR_PAGE = "The customer confirms the terms on our own page.";

export const ACTIONS = [
  read({
    name: "catalogue",
    description: "List the bouquets and plants with their prices and stock, and what a card costs and holds.",
    http: "GET /catalogue",
    output: Catalogue,
    run: catalogueOf,
  }),
  read({
    name: "delivery_dates",
    description: "List the delivery days of the next three weeks, with their fees, cut-offs and places left.",
    http: "GET /dates",
    output: z.object({ dates: z.array(OfferedDay) }),
    run: (shop, _customer, _input, now) => ({ dates: offeredDays(shop, now) }),
  }),
  read({
    name: "my_deliveries",
    description: "List the customer's deliveries: those to come, soonest first, and then the rest.",
    http: "GET /deliveries",
    scopes: ["deliveries:read"],
    output: z.object({ deliveries: z.array(DeliveryView) }),
    run: (shop, customer, _input, now) => ({ deliveries: deliveriesOf(shop, customer.id, now) }),
  }),
  change({
    ...CONFIRMED,
    name: "change_delivery",
    description: `Change a delivery's flowers, day or card, in one call. ${ON_OUR_PAGE}`,
    http: "PATCH /deliveries/{delivery_id}",
    input: Change,
    quote: (shop, customer, input, now) => quoteChange(shop, customer.id, input, now),
  }),
  change({
    ...CONFIRMED,
    name: "book_delivery",
    description: `Book the delivery of one bouquet or plant. ${ON_OUR_PAGE}`,
    http: "POST /deliveries",
    input: Booking,
    quote: (shop, customer, input, now) => quoteBooking(shop, customer.id, input, now),
  }),
  change({
    ...CONFIRMED,
    name: "cancel_delivery",
    description: `Cancel a delivery before its cut-off, for a full refund. ${ON_OUR_PAGE}`,
    http: "POST /deliveries/{delivery_id}/cancel",
    input: Cancellation,
    quote: (shop, customer, input, now) => quoteCancellation(shop, customer.id, input, now),
  }),
];
