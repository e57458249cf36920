/* What our Company and its peers have in common. */

/** Only a name in URLs and claims. Requests go to the port that each server was given. */
export const ORIGIN = "http://shop.localhost";
export const SCOPE = "orders:read";

export function ordersOf(account: string | undefined): object {
  return { account, orders: [{ id: "order-1042", status: "shipped", cents: 4200 }] };
}
