import type { Cases } from "../cases";
import { consumers } from "../consumers";
import { csharp, go, java, javascript, python } from "../programs";
import { INSERT, SHIP, either, inEveryLanguage } from "../statements";

export const cases: Cases[] = [
  {
    check: "endless-loop",
    decides: { facts: { policy: { attempts: "unbounded" } } },
    situations: {
      ...inEveryLanguage("an endless loop", ({ program, retry }) =>
        program(either(retry(SHIP, { limit: "none", pause: false }), retry(SHIP, { limit: 3, pause: false }))),
      ),
      "a connect that calls itself on a timer": javascript("", {
        imports: `import { MongoClient } from "mongodb";`,
        startup: `function connect() {
  MongoClient.connect("mongodb://documents/shop").catch((error) => { console.error(error); «setTimeout(connect, 2000)¦process.exit(1)»; });
}
connect();`,
      }),
      "a method that calls itself, but not with a flag for the second try": java("ask(false);", {
        declarations: `void ask(boolean isSecond) {
          try {
            http.getForObject("${SHIP}", String.class);
          } catch (Exception error) { if (isSecond) throw error; ask(«isSecond¦true»); }
        }`,
      }),
      "a flag that the reply sets": python(
        `done«¦, tries» = False«¦, 0»\nwhile not done«¦ and tries < 3»:\n    «¦tries += 1»\n    try:\n        reply = requests.get("${SHIP}")\n        done = reply.ok\n    except Exception:\n        time.sleep(1)`,
      ),
      "a loop that ends with its context, unless the caller gave that a deadline": go(
        `ctx, cancel := context.«WithCancel(r.Context())¦WithTimeout(r.Context(), time.Minute)»\ndefer cancel()\ntrack(ctx)`,
        {
          declarations: `func track(ctx context.Context) { for {
            if _, err := http.Get("${SHIP}"); err == nil { return }
            select { case <-ctx.Done(): return; case <-time.After(time.Second): }
          } }`,
        },
      ),
      "tenacity with no stop": python("track()", {
        imports: "from tenacity import retry, stop_after_attempt",
        declarations: `@retry«¦(stop=stop_after_attempt(3))»\ndef track():\n    return requests.get("${SHIP}")`,
      }),
      "Polly's RetryForever": csharp(
        `await Policy.Handle<HttpRequestException>().«RetryForeverAsync()¦RetryAsync(2)».ExecuteAsync(() => http.GetAsync("${SHIP}"));`,
        { imports: "using Polly;" },
      ),
    },
  },
  {
    check: "endless-redelivery",
    decides: { node: "shop" },
    situations: {
      amqplib: consumers.javascript(
        `try { await db.query("${INSERT}"); channel.ack(message); } catch { channel.nack(message«¦, false, !message.fields.redelivered»); }`,
      ),
      "a job that queues itself again": javascript("", {
        imports: `import { Queue, Worker } from "bullmq";`,
        startup: `const queue = new Queue("orders", { connection: { host: "cache" } });
        new Worker("orders", async (job) => {
          try { await db.query("${INSERT}"); } catch { «¦if (job.data.left > 0) »await queue.add("orders", { entries: job.data.entries }); }
        }, { connection: { host: "cache" } });`,
      }),
      amqp091: consumers.go(
        `if _, err := db.Exec("${INSERT}"); err != nil { message.Nack(false, «true¦false»); continue }\nmessage.Ack(false)`,
      ),
      pika: consumers.python(
        `try:\n    db.execute("${INSERT}")\nexcept Exception:\n    channel.basic_nack(method.delivery_tag«¦, requeue=False»)`,
      ),
      "the .NET client": consumers.csharp(
        `try { db.Execute("${INSERT}"); } catch (Exception) { channel.BasicNack(message.DeliveryTag, false, «true¦false»); }`,
      ),
      "a Spring listener's default": java("", {
        imports: "import org.springframework.amqp.rabbit.annotation.RabbitListener;",
        declarations: `@RabbitListener(queues = "orders") public void onOrder(String id) { db.update("${INSERT}"); }`,
        settings: "«¦spring.rabbitmq.listener.simple.retry.enabled=true»",
      }),
    },
  },
  {
    check: "endless-loop",
    decides: { dependency: "shipping" },
    situations: {
      "a jump that only success takes, but not one that both outcomes do": go(`for {
        if _, err := http.Get("${SHIP}"); err != nil { log.Print(err); «continue¦» }
        break
      }`),
      "a timer for each try, but not one for them all": go(`«¦giveUp := time.After(time.Minute)»
      for {
        «giveUp := time.After(time.Minute)¦»
        if _, err := http.Get("${SHIP}"); err == nil { break }
        select { case <-giveUp: return; default: }
      }`),
    },
  },
  {
    check: "endless-loop",
    decides: { dependency: "queue" },
    situations: {
      "a connection that is tried again, but not one for each item": javascript("", {
        imports: `import amqp from "amqplib";`,
        startup: `while (true) { «¦for (const item of items) »try { await amqp.connect("amqp://queue"); } catch (error) { console.error(error); } }`,
      }),
    },
  },
];
