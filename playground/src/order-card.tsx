import type { ReactNode } from "react";
import type { Money, Receipt } from "../../src/lab/playground/view.ts";
import { formatMoney } from "./money.ts";

export function OrderCard({ title, order }: { title: string; order: Receipt }): ReactNode {
  return (
    <article className="card receipt" aria-label={title}>
      <span className="soft">{title}</span>
      <h2>{order.slot.label}</h2>
      {order.items.map(({ item_id, name, quantity, unit_price }) => (
        <Row
          key={item_id}
          label={`${quantity} × ${name}`}
          price={{ ...unit_price, amount: quantity * unit_price.amount }}
        />
      ))}
      <Row label="Delivery" price={order.slot.fee} />
      <Row label="Total" price={order.total} />
    </article>
  );
}

function Row({ label, price }: { label: string; price: Money }): ReactNode {
  return (
    <div className="row">
      <bdi>{label}</bdi> <span>{formatMoney(price)}</span>
    </div>
  );
}
