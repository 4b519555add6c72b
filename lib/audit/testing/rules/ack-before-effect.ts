import type { Cases } from "../cases";
import { consumers } from "../consumers";
import { kafkaConsumers } from "../kafka";
import { csharp, go, java, javascript, python } from "../programs";
import { INSERT } from "../statements";
import { celeryTask } from "../jobs";

export const cases: Cases[] = [
  {
    check: "job-lost-in-crash",
    decides: { severity: "medium", experiment: { fault: { kind: "crash", target: "shop" } } },
    situations: { "a task that retries": celeryTask(`db.execute("UPDATE orders SET paid = 1")`, "«¦acks_late=True»") },
  },
  {
    check: "early-settlement",
    decides: { facts: { timing: "on-delivery" } },
    situations: {
      "noAck in amqplib": consumers.javascript(`await db.query("${INSERT}");«¦ channel.ack(message);»`, "«true¦false»"),
      "autoAck in Go": consumers.go(`db.Exec("${INSERT}")«¦; message.Ack(false)»`, "«true¦false»"),
      "auto_ack in pika": consumers.python(
        `db.execute("${INSERT}")«¦\nchannel.basic_ack(method.delivery_tag)»`,
        "«True¦False»",
      ),
      "autoAck in Java": consumers.java(`db.update("${INSERT}");«¦ channel.basicAck(tag, false);»`, "«true¦false»"),
      "autoAck in C#": consumers.csharp(
        `db.Execute("${INSERT}");«¦ channel.BasicAck(message.DeliveryTag, false);»`,
        "«true¦false»",
      ),
      "kafka-go's ReadMessage": kafkaConsumers.go(
        `if _, err := db.Exec("${INSERT}"); err != nil { log.Fatal(err) }«¦\nreader.CommitMessages(ctx, message)»`,
        { receive: "«ReadMessage¦FetchMessage»" },
      ),
      "librdkafka's default in Python": kafkaConsumers.python(
        `db.execute("${INSERT}")«¦\nconsumer.commit(message)»`,
        `«¦"enable.auto.commit": False»`,
      ),
      "librdkafka's default in C#": kafkaConsumers.csharp(
        `await db.ExecuteAsync("${INSERT}");«¦ consumer.Commit(message);»`,
        "«¦EnableAutoCommit = false»",
      ),
      "a Celery task": python("store.delay(1)", {
        imports: "from celery import Celery",
        declarations: `tasks = Celery("shop", broker="amqp://queue")
@tasks.task«¦(acks_late=True)»
def store(order):
    db.execute("${INSERT}")`,
      }),
    },
  },
  {
    check: "write-behind",
    decides: { node: "shop" },
    situations: {
      "a job that only fills the buffer of a class's one instance": javascript("", {
        imports: `import { Worker } from "bullmq";`,
        declarations: `class Writer {
          static instance = new Writer();
          rows = [];
          add(row) { this.rows.push(row); }
          async flush() { await db.query("${INSERT}", this.rows.splice(0)); }
        }
        setInterval(() => Writer.instance.flush(), 1000);
        new Worker("orders", async (job) => { Writer.instance.add(job.data); «¦await Writer.instance.flush();» }, { connection: { host: "cache" } });`,
      }),
    },
  },
  {
    check: "early-settlement",
    decides: { facts: { timing: "handed-off" } },
    situations: {
      "a goroutine in Go": consumers.go(
        `«go ¦»func() { if _, err := db.Exec("${INSERT}"); err != nil { log.Fatal(err) } }()\nmessage.Ack(false)`,
      ),
    },
  },
  {
    check: "early-settlement",
    decides: { facts: { timing: "before-effect" } },
    situations: {
      "an early delete from SQS": javascript("", {
        imports: `import { SQSClient, ReceiveMessageCommand, DeleteMessageCommand } from "@aws-sdk/client-sqs";`,
        startup: `const sqs = new SQSClient({});
        while (true) {
          const { Messages } = await sqs.send(new ReceiveMessageCommand({}));
          «await sqs.send(new DeleteMessageCommand(Messages[0]));¦»
          await db.query("${INSERT}");
          «¦await sqs.send(new DeleteMessageCommand(Messages[0]));»
        }`,
      }),
      "an early ack in JavaScript": consumers.javascript(
        `«channel.ack(message);¦»\nawait db.query("${INSERT}");\n«¦channel.ack(message);»`,
      ),
      "an early ack in Go": consumers.go(
        `«message.Ack(false)¦»\nif _, err := db.Exec("${INSERT}"); err != nil { log.Print(err); continue }\n«¦message.Ack(false)»`,
      ),
      "an early ack in Python": consumers.python(
        `«channel.basic_ack(method.delivery_tag)¦»\ndb.execute("${INSERT}")\n«¦channel.basic_ack(method.delivery_tag)»`,
      ),
      "an early ack in Java": consumers.java(
        `«channel.basicAck(tag, false);¦»\ndb.update("${INSERT}");\n«¦channel.basicAck(tag, false);»`,
      ),
      "an early ack in C#": consumers.csharp(
        `«channel.BasicAck(message.DeliveryTag, false);¦»\ndb.Execute("${INSERT}");\n«¦channel.BasicAck(message.DeliveryTag, false);»`,
      ),
    },
  },
  {
    check: "early-settlement",
    decides: { facts: { timing: "despite-failure" } },
    situations: {
      "an ack in finally": consumers.javascript(
        `try { await db.query("${INSERT}"); «¦channel.ack(message);» }\ncatch (error) { console.error(error); }\n«finally { channel.ack(message); }¦»`,
      ),
      "an ack after a logged error in Go": consumers.go(
        `if _, err := db.Exec("${INSERT}"); err != nil {\nlog.Print(err)\n«¦message.Nack(false, true); continue»\n}\nmessage.Ack(false)`,
      ),
      "an ack in the error handler": consumers.python(
        `try:\n    db.execute("${INSERT}")\n    channel.basic_ack(method.delivery_tag)\nexcept Exception as error:\n    logging.error(error)\n    channel.«basic_ack¦basic_nack»(method.delivery_tag)`,
      ),
      "an ack after a helper that hides the error": consumers.javascript(
        `async function store() {\ntry { await db.query("${INSERT}"); } catch (error) { console.error(error); «¦throw error;» }\n}\nawait store();\nchannel.ack(message);`,
      ),
      "an ack after a catch in C#": consumers.csharp(
        `try { db.Execute("${INSERT}"); }\ncatch (Exception error) { Console.WriteLine(error); «¦throw;» }\nchannel.BasicAck(message.DeliveryTag, false);`,
      ),
    },
  },
  {
    check: "early-settlement",
    decides: { facts: { timing: "after-quiet-failure" } },
    situations: {
      "a KafkaJS handler that logs": kafkaConsumers.javascript(
        `try { await db.query("${INSERT}"); } catch (error) { console.error(error); «¦throw error;» }`,
      ),
      "a Spring listener that logs": kafkaConsumers.java(
        `try { db.update("${INSERT}"); } catch (Exception error) { log.error("failed", error); «¦throw error;» }`,
      ),
    },
  },
  {
    check: "unfinished-write",
    decides: { node: "shop" },
    situations: {
      "a goroutine": go(
        `«¦var group sync.WaitGroup; group.Add(1)»\ngo func() { db.Exec("${INSERT}"); «¦group.Done()» }()\n«¦group.Wait()»`,
      ),
      "a thread": python("worker = threading.Thread(target=save)\nworker.start()\n«¦worker.join()»", {
        imports: "import threading",
        declarations: `def save():\n    db.execute("${INSERT}")`,
      }),
      "@Async": java("work.save();", {
        imports: "import org.springframework.scheduling.annotation.*;",
        declarations: "@EnableAsync static class Settings {}",
        bean: `«@Async¦» public void save() { db.update("${INSERT}"); }`,
      }),
      "Task.Run": csharp(`«_ =¦await» Task.Run(async () => await db.ExecuteAsync("${INSERT}"));`),
    },
  },
  {
    check: "early-settlement",
    decides: { facts: { timing: "broadcast" } },
    situations: {
      "a subscriber that stores what it hears": javascript("", {
        startup: `cache.subscribe("orders");\ncache.on("message", async () => { await db.query("«${INSERT}¦SELECT 1»"); });`,
      }),
    },
  },
  {
    check: "early-settlement",
    decides: { facts: { timing: "popped" } },
    situations: {
      "a popped Redis list": python("pass", {
        startup: `while True:\n    job = cache.«blpop("jobs")¦blmove("jobs", "working", 0)»\n    db.execute("${INSERT}")`,
      }),
    },
  },
  {
    check: "untraced-consumer",
    decides: { severity: "medium" },
    situations: {
      "a subscription whose handler is handed in": csharp("", {
        imports: "using RabbitMQ.Client;",
        declarations: `class Listener { public Task Start(IChannel channel, IAsyncBasicConsumer consumer) =>
          channel.BasicConsumeAsync("orders", autoAck: «true¦false», consumer: consumer); }`,
      }),
    },
  },
  {
    check: "early-settlement",
    decides: { facts: { timing: "handed-off" } },
    situations: {
      "a listener that leaves its write to a pool": java("", {
        imports: "import java.util.concurrent.*;\nimport org.springframework.kafka.annotation.KafkaListener;",
        declarations: `ExecutorService pool;
        @KafkaListener(topics = "orders") void take(String order) { pool.submit(() -> db.update("${INSERT}"))«¦.get()»; }`,
      }),
    },
  },
];
