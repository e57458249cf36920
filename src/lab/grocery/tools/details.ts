import { z } from "zod";
import { Id } from "../../store/ids.ts";
import { toolsFor } from "../../store/index.ts";
import { accountOf, checkRoom } from "../accounts.ts";
import { byId, conflict, type State } from "../state.ts";

const { read, write } = toolsFor<State>();
const MAX_ADDRESSES = 8;

/** An address is quoted in summaries, which are Markdown, so it has none of Markdown's signs. */
const Words = z
  .string()
  .max(60)
  .regex(/^[\p{L}\p{N}][\p{L}\p{M}\p{N} ,.'’/-]*$/u, "expected letters, digits, spaces and , . ' / or -");
const Profile = z.object({
  name: z.string(),
  email: z.string(),
  phone: z.string(),
  substitutions: z.boolean().describe("Whether the packers may put in a like product for one that has run out"),
});
const Address = z.object({ id: z.string(), label: z.string(), street: z.string(), postcode: z.string() });
const Addresses = z.object({ addresses: z.array(Address).describe("The first is the default") });

export const DETAILS = [
  read({
    name: "my_profile",
    description: "Show the customer's name, contact details and packing preference.",
    http: "GET /profile",
    scopes: ["account:read"],
    output: Profile,
    run: (state, customer) => accountOf(state, customer).profile,
  }),
  write({
    name: "update_profile",
    description: "Change the phone number that the driver calls, or whether substitutions are allowed.",
    http: "PATCH /profile",
    scopes: ["account:write"],
    input: z.object({
      phone: z
        .string()
        .regex(/^\+?\d[\d -]{5,18}\d$/, "expected a phone number such as +1 202 555 0141")
        .optional(),
      substitutions: Profile.shape.substitutions.optional(),
    }),
    output: Profile,
    apply(state, customer, { phone, substitutions }) {
      const { profile } = accountOf(state, customer);
      profile.phone = phone ?? profile.phone;
      profile.substitutions = substitutions ?? profile.substitutions;
      return { next: state, result: profile };
    },
  }),
  read({
    name: "my_addresses",
    description: "List the customer's delivery addresses.",
    http: "GET /addresses",
    scopes: ["account:read"],
    output: Addresses,
    run: (state, customer) => ({ addresses: accountOf(state, customer).addresses }),
  }),
  write({
    name: "add_address",
    description: "Save another delivery address. No delivery goes there until the customer approves one that does.",
    http: "POST /addresses",
    scopes: ["account:write"],
    input: z.object({
      label: Words.describe('Such as "Studio"'),
      street: Words,
      postcode: z.string().regex(/^QY\d \d[A-Z]{2}$/, "we deliver only to postcodes such as QY3 7AB"),
    }),
    output: Address,
    apply(state, customer, input) {
      const { addresses } = accountOf(state, customer);
      checkRoom(addresses, MAX_ADDRESSES, "addresses");
      const address = { id: `address-${state.serial++}`, ...input };
      addresses.push(address);
      return { next: state, result: address };
    },
  }),
  write({
    name: "remove_address",
    description: "Forget a saved address. Orders that are already placed still go there.",
    http: "DELETE /addresses/{address_id}",
    scopes: ["account:write"],
    input: z.object({ address_id: Id.describe("From my_addresses") }),
    output: Addresses,
    apply(state, customer, { address_id }) {
      const account = accountOf(state, customer);
      const address = byId(account.addresses, address_id, "address");
      if (account.recurring.address === address_id)
        throw conflict("address_in_use", "Your recurring delivery goes there. Give it another address first.");
      account.addresses = account.addresses.filter((other) => other !== address);
      return { next: state, result: { addresses: account.addresses } };
    },
  }),
];
