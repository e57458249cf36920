import { redirect } from "next/navigation";
import { currentCustomer } from "../lib/login";
import { ordersOf } from "../lib/orders";

export default async function Orders() {
  const customer = await currentCustomer();
  if (!customer) redirect("/login");
  return (
    <>
      <ul>
        {ordersOf(customer.id).map(({ order_id, slot_id, moves }) => (
          <li key={order_id}>{`Order ${order_id} comes on ${slot_id}. Changes: ${moves}`}</li>
        ))}
      </ul>
      <a href="/poppy/agents">Connected agents</a>
    </>
  );
}
