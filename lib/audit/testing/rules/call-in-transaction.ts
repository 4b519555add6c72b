import type { Cases } from "../cases";
import { enlisted, withEveryMapper } from "../mappers";
import { csharp, go, java, javascript, python, ruby } from "../programs";
import { INSERT, SHIP, either } from "../statements";

const around = (call: string, commit: string): string => either(`${call}\n${commit}`, `${commit}\n${call}`);

export const cases: Cases[] = [
  {
    check: "open-transaction",
    decides: { dependency: "shipping", facts: { store: "db" } },
    situations: {
      "BEGIN and COMMIT in pg": javascript(`const client = await db.connect();
      await client.query("BEGIN");
      await client.query("${INSERT}");
      ${around(`await fetch("${SHIP}", { method: "POST" });`, `await client.query("COMMIT");`)}`),
      "database/sql": go(`tx, _ := db.BeginTx(r.Context(), nil)
      defer tx.Rollback()
      tx.Exec("${INSERT}")
      ${around(`http.Post("${SHIP}", "text/plain", nil)`, "tx.Commit()")}`),
      "psycopg's implicit transaction": python(
        `db.execute("${INSERT}")\n${around(`requests.post("${SHIP}")`, "db.commit()")}`,
      ),
      "a with block": python(`with db.transaction():\n    db.execute("${INSERT}")\n«    ¦»requests.post("${SHIP}")`),
      "@Transactional": java("work.store(id);", {
        imports: "import org.springframework.transaction.annotation.Transactional;",
        bean: `«@Transactional¦»
        public void store(String id) { db.update("${INSERT}"); http.postForObject("${SHIP}", id, String.class); }`,
      }),
      BeginTransactionAsync: csharp(`await using var transaction = await db.BeginTransactionAsync();
      await db.ExecuteAsync("${INSERT}");
      ${around(`await http.PostAsync("${SHIP}", null);`, "await transaction.CommitAsync();")}`),
    },
  },
  {
    check: "open-transaction",
    decides: { dependency: "shipping", facts: { store: "db" } },
    situations: {
      "a middleware's transaction": go(`db.Exec("${INSERT}")\nhttp.Post("${SHIP}", "text/plain", nil)`, {
        declarations: `func atomically(next http.Handler) http.Handler {
          return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
            «tx, _ := db.Begin()¦»
            next.ServeHTTP(w, r)
            «tx.Commit()¦»
          })
        }`,
        startup: "atomically(http.DefaultServeMux)",
      }),
    },
  },
  {
    check: "job-before-commit",
    decides: { subject: "job-before-commit", facts: { store: "db" } },
    situations: {
      "a Celery task, but not from the commit's hook": python(
        `with db.transaction():\n    db.execute("${INSERT}")\n    «ship.delay()¦transaction.on_commit(lambda: ship.delay())»`,
        {
          imports: "from celery import Celery\nfrom django.db import transaction",
          declarations: `jobs = Celery(broker="amqp://queue")\n@jobs.task\ndef ship():\n    db.execute("SELECT * FROM orders")`,
        },
      ),
      "a job from a record's callback, but not from the commit's": {
        ...ruby("Order.create!"),
        "shop/app/models/order.rb": `class Order < ActiveRecord::Base
          «after_create¦after_create_commit» :ship
          def ship = Shipper.perform_async(id)
        end`,
        "shop/app/jobs/shipper.rb": "class Shipper\ninclude Sidekiq::Job\ndef perform(id) = Order.find(id)\nend",
      },
      "a message for someone else, from a method whose decorator is adapted": python("Orders().place()", {
        imports: "from django.db import transaction\nfrom django.utils.decorators import method_decorator",
        declarations: `class Orders:
    «@method_decorator(transaction.atomic)¦»
    def place(self):
        db.execute("${INSERT}")
        cache.xadd("orders", {})`,
      }),
      "a task that is sent at once, but not one that is held back": python(
        `with db.transaction():\n    db.execute("${INSERT}")\n    ship.apply_async(«¦countdown=60»)`,
        {
          imports: "from celery import Celery",
          declarations: `jobs = Celery(broker="amqp://queue")\n@jobs.task\ndef ship():\n    db.execute("SELECT * FROM orders")`,
        },
      ),
      "a Kafka event that a listener takes": java("work.store(id);", {
        imports: `import org.springframework.kafka.annotation.KafkaListener;
        import org.springframework.kafka.core.KafkaTemplate;
        import org.springframework.transaction.annotation.Transactional;`,
        bean: `@Autowired KafkaTemplate<String, String> events;
        @KafkaListener(topics = "orders") public void ship(String id) { db.queryForList("SELECT * FROM orders"); }
        «@Transactional¦» public void store(String id) { db.update("${INSERT}"); events.send("orders", id).get(); }`,
      }),
    },
  },
  {
    check: "open-transaction",
    decides: { dependency: "shipping" },
    situations: {
      "a transaction around the next handler, but not beside an iterator": python(
        `db.execute("SELECT * FROM orders")\nrequests.post("${SHIP}")`,
        {
          declarations: `def atomically(middleware):
    with db.transaction():
        return «middleware.get_response(request)¦next(iter(request.args), None)»`,
        },
      ),
    },
  },
  {
    check: "job-before-commit",
    decides: { subject: "job-before-commit", facts: { store: "db" } },
    situations: withEveryMapper("a job in the transaction, but not after it", (mapper) => {
      const writes = mapper.create(enlisted);
      return either(
        mapper.inTransaction(`${writes}\n${mapper.queue}`),
        `${mapper.inTransaction(writes)}\n${mapper.queue}`,
      );
    }),
  },
  {
    check: "open-transaction",
    decides: { dependency: "shipping" },
    situations: {
      "a model's hook, but not one that waits for the commit": {
        ...ruby("Order.create!(paid: true)"),
        "shop/app/models/order.rb": `class Order < ActiveRecord::Base
        «after_create¦after_create_commit» :ship
        def ship = Faraday.post("${SHIP}")
      end`,
      },
    },
  },
];
