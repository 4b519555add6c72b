import type { Cases } from "../cases";
import { csharp, java, javascript, ruby } from "../programs";
import { CHARGE, INSERT, SHIP, either, inEveryLanguage } from "../statements";

const KAFKA_TEMPLATE = {
  imports: "import org.springframework.kafka.core.KafkaTemplate;",
  declarations: "@Autowired KafkaTemplate<String, String> events;",
};
const OUTBOX = "INSERT INTO outbox (id) VALUES (1)";

export const cases: Cases[] = [
  {
    check: "two-systems",
    decides: { severity: "critical", facts: { isPayment: true, first: { call: { to: "payments" } } } },
    situations: inEveryLanguage("a charge before a shipment", ({ program, post, get }) =>
      program(`${post(CHARGE)}\n${either(post(SHIP), get(SHIP))}`),
    ),
  },
  {
    check: "two-systems",
    decides: { facts: { awaitsCommit: false, first: { call: { to: "db" } } } },
    situations: {
      ...inEveryLanguage("a record before a call", ({ program, post, sql }) =>
        program(`${sql(INSERT)}\n${either(post(SHIP), sql(OUTBOX))}`),
      ),
      "a record before a Kafka event": java(
        `db.update("${INSERT}");\n«events.send("orders", id);¦db.update("${OUTBOX}");»`,
        KAFKA_TEMPLATE,
      ),
      "a record before an event whose failure is logged": javascript(
        `await db.query("${INSERT}");
        «try { await producer.send({ topic: "orders", messages: [] }); } catch (error) { console.error(error); }¦await db.query("${OUTBOX}");»`,
        {
          imports: `import { Kafka } from "kafkajs";`,
          declarations: `const producer = new Kafka({ brokers: ["events:9092"] }).producer();`,
        },
      ),
      "two writes, but not with a return between them": javascript(
        `if (request.body.draft) { await db.query("${INSERT}"); «¦return;» }\nawait fetch("${SHIP}", { method: "POST" });`,
      ),
      "a record, but not one that a look-up writes in passing": javascript(
        `await «saveToken¦getToken»();\nawait fetch("${SHIP}", { method: "POST" });`,
        { declarations: `async function «saveToken¦getToken»() { await db.query("UPDATE tokens SET used = now()"); }` },
      ),
      "an event with no outbox": csharp("", {
        imports: "using MassTransit;",
        services: `builder.Services.AddMassTransit(bus => { «¦bus.AddEntityFrameworkOutbox<ShopContext>();» bus.UsingRabbitMq((context, rabbit) => rabbit.Host("queue")); });`,
        startup: `app.MapPut("/orders", async (IPublishEndpoint bus) => { await db.ExecuteAsync("${INSERT}"); await bus.Publish(new Placed()); });`,
      }),
      "a record, but not a session's last use": javascript(
        `await db.query("UPDATE «orders¦sessions» SET seen = now()");\nawait fetch("${SHIP}", { method: "POST" });`,
      ),
    },
  },
  {
    check: "two-systems",
    decides: { dependency: "db", facts: { awaitsCommit: true, first: { call: { to: "events" } } } },
    situations: {
      "an event inside a transaction that may not commit": java("work.store(id);", {
        imports: `${KAFKA_TEMPLATE.imports}\nimport org.springframework.transaction.annotation.Transactional;`,
        bean: `${KAFKA_TEMPLATE.declarations}
        @Transactional
        public void store(String id) { db.update("${INSERT}"); «events.send("orders", id);¦db.update("${OUTBOX}");» }`,
      }),
    },
  },
  {
    check: "two-systems",
    decides: { dependency: "db", facts: { first: { call: { to: "cache" } } } },
    situations: {
      "a queued job, but not a rate limit's counter": javascript(
        `await cache.«rpush("jobs", "1")¦incr(request.ip)»;\nawait db.query("${INSERT}");`,
      ),
    },
  },
  {
    check: "two-systems",
    decides: { dependency: "db" },
    situations: {
      "a write after a call, but not one in its handler": javascript(
        `try { await fetch("${SHIP}", { method: "POST" }); «await db.query("${INSERT}");¦» }
        catch (error) { «¦await db.query("${INSERT}");» throw error; }`,
      ),
    },
  },
  {
    check: "two-systems",
    decides: { severity: "critical", facts: { isPayment: true } },
    situations: {
      "a charge whose only key is its library's": ruby(
        `Stripe::Charge.create({ amount: 1 }«¦, { idempotency_key: params[:key] }»)\nOrder.create!(paid: true)`,
      ),
    },
  },
];
