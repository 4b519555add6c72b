import { expect } from "vitest";
import type { Cases } from "../cases";
import { withEveryMapper } from "../mappers";
import { go, javascript, python, ruby } from "../programs";
import { records } from "../records";

export const cases: Cases[] = [
  {
    check: "lost-update",
    decides: { subject: expect.stringMatching(/^quantity$/i) },
    situations: {
      Mongoose: records.javascript("order.quantity «-= 1¦= request.body.quantity»;"),
      GORM: records.go("order.Quantity «= order.Quantity - 1¦= 0»"),
      SQLAlchemy: records.python("order.quantity «-= 1¦= Order.quantity - 1»"),
      "Spring Data": records.java("order.setQuantity(order.getQuantity() - 1);", "«¦@Version long version;»"),
      "a controller's field in Rails": ruby(
        "@order = Order.find(1)\n«@order.quantity -= 1\n@order.save!¦@order.decrement!(:quantity)»",
      ),
      "Entity Framework": records.csharp("order.Quantity «-= 1¦= 0»;"),
    },
  },
  {
    check: "lost-part",
    decides: { severity: "medium" },
    situations: {
      "a cart in Redis": javascript(`const cart = JSON.parse(await cache.get("cart"));
      cart.items.push(request.body.item);
      await cache.«set("cart", JSON.stringify(cart))¦rpush("cart", request.body.item)»;`),
      "a field that is spread": records.javascript("order.options = { «...order.options¦size: 1», gift: true };"),
      "a key of a JSON column": python(
        `cart = json.loads(cache.get("cart"))
cart["gift"] = True
cache.set("cart", «json.dumps(cart)¦"{}"»)`,
        { imports: "import json" },
      ),
      "a document that Go decodes": go(
        `text, _ := cache.Get(r.Context(), "cart").Bytes()
      var cart map[string]int
      json.Unmarshal(text, &cart)
      cart["gift"] = 1
      changed, _ := json.Marshal(cart)
      «¦cache.Watch(r.Context(), nil, "cart")»
      cache.Set(r.Context(), "cart", changed, time.Hour)`,
        { imports: `"encoding/json"` },
      ),
    },
  },
  {
    check: "lost-update",
    decides: { subject: expect.stringMatching(/^quantity$/i) },
    situations: withEveryMapper("one fewer, but not under a lock", ({ load, takeOne }) => `${load}\n${takeOne}`),
  },
  {
    check: "shared-number",
    decides: { dependency: "db", severity: "medium" },
    situations: {
      "the largest in SQL":
        javascript(`const { rows } = await db.query("SELECT «MAX(number)¦nextval('numbers')» AS last FROM orders");
      await db.query("INSERT INTO orders (number) VALUES ($1)", [rows[0].last + 1]);`),
      "an invoice's number, but not a place in a list": ruby(
        "last = Order.maximum(:«number¦position»)\nOrder.create!(«number¦position»: last + 1)",
      ),
      "the largest in Active Record": ruby("last = Order«¦.lock».maximum(:number)\nOrder.create!(number: last + 1)"),
    },
  },
];
