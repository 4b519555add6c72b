import type { Cases } from "../cases";
import { kafkaConsumers } from "../kafka";
import { csharp, go, java, javascript, python, ruby, service, type Files } from "../programs";
import { INSERT, SHIP } from "../statements";

function listened(makeClient: string, read: string): Files {
  return service({
    "package.json": `{ "name": "shop", "type": "module" }`,
    "server.js": `import express from "express";
${makeClient}
«¦client.on("error", console.error);»
express().get("/orders", () => client.${read}("SELECT 1"));`,
  });
}

export const cases: Cases[] = [
  {
    check: "lost-connection",
    alongside: "single-try",
    decides: { facts: { trait: { kind: "held-connection" } } },
    situations: {
      "amqplib with a listener that only logs": javascript(`channel.sendToQueue("orders", Buffer.from("1"));`, {
        imports: `import amqp from "amqplib";`,
        declarations: `let channel;
async function connect() {
  const connection = await amqp.connect("amqp://queue");
  connection.on("close", () => { console.error("closed"); «¦setTimeout(connect, 1000);» });
  channel = await connection.createChannel();
}
await connect();`,
      }),
      "a channel that is opened on first use": javascript(`(await open()).sendToQueue("orders", Buffer.from("1"));`, {
        imports: `import amqp from "amqplib";`,
        declarations: `let channel;
async function open() {
  if (!channel) {
    const connection = await amqp.connect("amqp://queue");
    «¦connection.on("close", () => { channel = undefined; });»
    channel = await connection.createChannel();
  }
  return channel;
}`,
      }),
      amqp091: go(`channel.Publish("", "orders", false, false, amqp.Publishing{})`, {
        imports: `amqp "github.com/rabbitmq/amqp091-go"`,
        declarations: "var channel *amqp.Channel",
        startup: `connection, err := amqp.Dial("amqp://queue")
        if err != nil { log.Fatal(err) }
        defer connection.Close()
        channel, _ = connection.Channel()
        «¦go func() { log.Fatal(<-connection.NotifyClose(make(chan *amqp.Error))) }()»`,
      }),
      "aio-pika's plain connection": python("await channel.default_exchange.publish(None, routing_key='orders')", {
        imports: "import aio_pika",
        startup: `connection = await aio_pika.«connect¦connect_robust»("amqp://queue")\nchannel = await connection.channel()`,
      }),
      "psycopg at the top of a module": python(
        `«¦db = psycopg.connect("postgresql://db/shop")»\ndb.execute("${INSERT}")`,
      ),
      DriverManager: java(
        `«¦connection = DriverManager.getConnection("jdbc:postgresql://db/shop");»\nconnection.createStatement().executeUpdate("${INSERT}");`,
        {
          imports: "import java.sql.*;\nimport java.sql.DriverManager;",
          declarations: `static Connection connection;
        public static void main(String[] arguments) throws Exception { connection = DriverManager.getConnection("jdbc:postgresql://db/shop"); }`,
        },
      ),
      Npgsql: csharp(`await db.ExecuteAsync("${INSERT}");`, { startup: "«db.Open();¦»" }),
    },
  },
  {
    check: "lost-connection",
    alongside: "single-try",
    decides: { facts: { trait: { kind: "abandoned-connect" } } },
    situations: {
      Mongoose: javascript(`await mongoose.model("Order").create(request.body);`, {
        imports: `import mongoose from "mongoose";`,
        startup: `mongoose.connect("mongodb://documents/shop").catch((error) => { console.error(error); «¦process.exit(1);» });`,
      }),
      "a client that is kept only when it connects": javascript("await orders.insertOne(request.body);", {
        imports: `import { MongoClient } from "mongodb";`,
        declarations: `let orders;
MongoClient.connect("mongodb://documents/shop")
  .then((client) => { orders = client.db().collection("orders"); })
  .catch((error) => { console.error(error); «¦process.exit(1);» });`,
      }),
      "a hosted service that subscribes once": csharp("", {
        imports: "using RabbitMQ.Client;\nusing RabbitMQ.Client.Events;",
        services: "builder.Services.AddHostedService<Listener>();",
        declarations: `class Listener : IHostedService {
  public async Task StartAsync(CancellationToken token) {
    try {
      var connection = await new ConnectionFactory { HostName = "queue" }.CreateConnectionAsync();
      var channel = await connection.CreateChannelAsync();
      await channel.BasicConsumeAsync("orders", false, new AsyncEventingBasicConsumer(channel));
    } catch (Exception error) { Console.WriteLine(error); «¦throw;» }
  }
}`,
      }),
    },
  },
  {
    check: "lost-connection",
    alongside: "single-try",
    decides: { facts: { trait: { kind: "ended-consumer" } } },
    situations: {
      "a goroutine that breaks on an error": kafkaConsumers.go(`db.Exec("${INSERT}")`, { onError: "«break¦continue»" }),
      "a goroutine that returns on an error": kafkaConsumers.go(`db.Exec("${INSERT}")`, {
        onError: "«return¦os.Exit(1)»",
      }),
    },
  },
  {
    check: "lost-connection",
    alongside: "single-try",
    decides: { facts: { trait: { kind: "masked-receive-error" } } },
    situations: {
      "a context that is tested after it is cancelled": go("", {
        imports: `"github.com/segmentio/kafka-go"`,
        startup: `reader := kafka.NewReader(kafka.ReaderConfig{Brokers: []string{"events:9092"}})
        for {
          ctx, cancel := context.WithTimeout(context.Background(), time.Second)
          _, err := reader.FetchMessage(ctx)
          cancel()
          if err != nil {
            if «ctx.Err() != nil¦errors.Is(err, context.DeadlineExceeded)» { continue }
            log.Fatal(err)
          }
        }`,
      }),
    },
  },
  {
    check: "single-try",
    alongside: "lost-connection",
    decides: { node: "shop" },
    situations: {
      "log.Fatal": go("", {
        startup: `«¦for attempt := 0; attempt < 9; attempt++ {»
        if err := db.Ping(); err != nil { «log.Fatal(err)¦time.Sleep(time.Second); continue» }
        «¦break }»`,
      }),
      "a connect that nothing has waited for": javascript("", {
        imports: `import retry from "p-retry";`,
        startup: `«¦await retry(() => db.query("SELECT 1"));»\nconst client = await db.connect();`,
      }),
      "an uncaught connect": javascript("", {
        imports: `import amqp from "amqplib";\nimport retry from "p-retry";`,
        startup: `const connection = await «amqp.connect("amqp://queue")¦retry(() => amqp.connect("amqp://queue"))»;`,
      }),
    },
  },
  {
    check: "lost-connection",
    alongside: "single-try",
    decides: { facts: { trait: { kind: "ended-consumer" } } },
    situations: {
      "a task that catches only its interruption": java("", {
        declarations: `@jakarta.annotation.PostConstruct void start() { new Thread(() -> take()).start(); }
        void take() { while (true) {
          try { cache.opsForList().leftPop("jobs"); Thread.sleep(10); } catch («InterruptedException¦Exception» error) { log.error("failed"); }
        } }`,
      }),
      "a thread whose receive nothing catches": python("pass", {
        imports: "import threading",
        declarations: `def work():
    while True:
«        cache.blpop("jobs")¦        try:
            cache.blpop("jobs")
        except Exception:
            time.sleep(1)»`,
        startup: "threading.Thread(target=work).start()",
      }),
    },
  },
  {
    check: "lost-connection",
    decides: { facts: { trait: { kind: "ended-consumer" } } },
    situations: {
      "a task in a field, whose helper receives": csharp("", {
        imports: "using Azure.Storage.Queues;",
        services: "builder.Services.AddHostedService<Mailer>();",
        declarations: `class Mailer : IHostedService {
          Task _running;
          QueueClient _mail = new QueueClient("QueueEndpoint=https://shop.queue.core.windows.net", "mail");
          public «¦async »Task StartAsync(CancellationToken stop) { «_running =¦await» Work(stop); return «Task.CompletedTask¦»; }
          async Task Work(CancellationToken stop) { while (!stop.IsCancellationRequested) { var messages = await Receive(); } }
          async Task<object> Receive() { return await _mail.ReceiveMessagesAsync(); }
        }`,
      }),
    },
  },
  {
    check: "ended-timer",
    decides: { dependency: "shipping" },
    situations: {
      "an asyncio task that is kept in a field": python("pass", {
        imports: "import asyncio",
        startup: `class Poller:
    def start(self):
        self.task = asyncio.create_task(self.poll())
    async def poll(self):
        while True:
            try:
                requests.get("${SHIP}")
            except «KeyError¦Exception»:
                logging.exception("failed")
            await asyncio.sleep(5)
Poller().start()`,
      }),
      "a ticker that returns on an error": go("", {
        declarations: `func poll(ticker *time.Ticker) {
          for { select { case <-ticker.C:
            if _, err := http.Get("${SHIP}"); err != nil { log.Print(err); «return¦break» }
          } }
        }`,
        startup: "go poll(time.NewTicker(time.Minute))",
      }),
      "a catch around the loop, but not inside it": python("pass", {
        imports: "import threading",
        startup: `def poll():
    «try¦while True»:
        «while True¦try»:
            time.sleep(5)
            requests.get("${SHIP}")
«¦    »    except Exception:
«¦    »        logging.exception("failed")
threading.Thread(target=poll).start()`,
      }),
      "a Ruby thread": ruby("", {
        startup: `Thread.new do
          loop do
            sleep 5
            Faraday.get("${SHIP}")
          «¦rescue => error
            Rails.logger.error(error)»
          end
        end`,
      }),
      "an executor's schedule, but not Spring's": java("", {
        imports: "import java.util.concurrent.*;\nimport org.springframework.scheduling.TaskScheduler;",
        declarations: `@Autowired «ScheduledExecutorService¦TaskScheduler» scheduler;
        @jakarta.annotation.PostConstruct void start() {
          scheduler.scheduleAtFixedRate(() -> http.getForObject("${SHIP}", String.class), 0, 1, TimeUnit.MINUTES);
        }`,
      }),
      "a catch that throws, but not one that fails a future": java("", {
        imports: "import java.util.concurrent.*;",
        declarations: `@Autowired ScheduledExecutorService scheduler;
        void poll() {
          try {
            http.getForObject("${SHIP}", String.class);
          } catch (Exception error) { «throw error¦waiting.setException(error)»; }
        }
        @jakarta.annotation.PostConstruct void start() { scheduler.scheduleAtFixedRate(() -> poll(), 0, 1, TimeUnit.MINUTES); }`,
      }),
      "a loop in a task of its own": csharp("", {
        startup: `_ = Task.Run(async () => {
          while (true) {
            «¦try {» await http.GetAsync("${SHIP}"); «¦} catch (Exception error) { Console.WriteLine(error); }»
            await Task.Delay(5000);
          }
        });`,
      }),
    },
  },
  {
    check: "unheard-error",
    alongside: "single-try",
    decides: { severity: "medium" },
    situations: {
      "a pg pool": listened(`import { Pool } from "pg";\nconst client = new Pool({ host: "db" });`, "query"),
      "node-redis": listened(
        `import { createClient } from "redis";\nconst client = createClient({ url: "redis://cache" });`,
        "get",
      ),
    },
  },
  {
    check: "single-try",
    decides: { dependency: "db" },
    situations: {
      "the command that serves, but not another": service({
        "go.mod": "module example.com/shop\n",
        "main.go": `package main
import ("database/sql"; "net/http"; _ "github.com/lib/pq"; "github.com/spf13/cobra")
var db, _ = sql.Open("postgres", "postgres://db/shop")
func serve(*cobra.Command, []string) error {
  «if err := db.Ping(); err != nil { return err }¦»
  http.HandleFunc("GET /orders", func(w http.ResponseWriter, r *http.Request) { db.Query("SELECT 1") })
  return http.ListenAndServe(":8080", nil)
}
func check(*cobra.Command, []string) error { return db.Ping() }
func main() {
  root := &cobra.Command{RunE: serve}
  root.AddCommand(&cobra.Command{RunE: check})
  root.Execute()
}`,
      }),
    },
  },
];
