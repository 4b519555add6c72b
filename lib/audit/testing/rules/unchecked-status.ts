import { expect } from "vitest";
import type { Cases } from "../cases";
import { javascript, ruby } from "../programs";
import { records } from "../records";

export const cases: Cases[] = [
  {
    check: "blind-transition",
    decides: { facts: { value: expect.stringMatching(/^shipped$/i) } },
    situations: {
      Mongoose: records.javascript(
        `«¦if (order.status !== "paid") return response.sendStatus(409);»\norder.status = "shipped";`,
      ),
      GORM: records.go(`«¦if order.Status != "paid" { return }»\norder.Status = "shipped"`),
      SQLAlchemy: records.python(`«¦if order.status != "paid":\n    return "", 409»\norder.status = "shipped"`),
      "Spring Data": records.java(
        `«¦if (order.getStatus() != Status.PAID) throw new IllegalStateException();»\norder.setStatus(Status.SHIPPED);`,
      ),
      "Entity Framework": records.csharp(
        `«¦if (order.Status != "Paid") return Results.Conflict();»\norder.Status = "Shipped";`,
      ),
      "Active Record": ruby(
        `@order = Order.find(1)\n«¦return unless @order.paid?»\n@order.status = "shipped"\n@order.save!`,
      ),
      SQL: javascript(`await db.query("UPDATE orders SET status = 'shipped' WHERE id = $1«¦ AND status = 'paid'»");`),
    },
  },
];
