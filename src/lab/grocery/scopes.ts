import type { ScopeDefinition } from "papaver/company";

export const SCOPES: Record<string, ScopeDefinition> = {
  "orders:read": {
    description: "See your basket, orders and recurring delivery, with their addresses and masked cards",
    changes: "none",
    personalData: true,
    signInTypes: ["direct", "device", "mediated"],
  },
  "account:read": { description: "See your profile, addresses and support cases", changes: "none", personalData: true },
  "billing:read": { description: "See your invoices and your masked cards", changes: "none", personalData: true },
  "basket:write": {
    description: "Put things in your basket and take them out. It buys nothing",
    changes: "reversible",
    personalData: true,
  },
  "orders:write": {
    description: "Check out, move or cancel an order, and change your recurring delivery, on terms that you approve",
    changes: "irreversible",
    personalData: true,
  },
  "account:write": {
    description: "Change your phone number, packing preference, saved addresses and default card",
    changes: "reversible",
    personalData: true,
  },
  "support:write": {
    description: "Open and close support cases in your name",
    changes: "irreversible",
    personalData: true,
  },
};
