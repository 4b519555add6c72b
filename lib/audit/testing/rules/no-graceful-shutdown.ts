import type { Cases } from "../cases";
import { java, javascript, python, service, type Files } from "../programs";
import { INSERT, SHIP } from "../statements";

function goServer(rest: string, handler = "", signals = "syscall.SIGTERM"): Files {
  return service({
    "go.mod": "module example.com/shop\n",
    "main.go": `package main
import ("context"; "net/http"; "os"; "os/signal"; "sync"; "syscall"; "google.golang.org/grpc"; "go.opentelemetry.io/otel/sdk/trace")
var tasks sync.WaitGroup
func placeOrder(w http.ResponseWriter, r *http.Request) {
  ${handler}
}
func main() {
  http.HandleFunc("POST /orders", placeOrder)
  server := &http.Server{Addr: ":8080"}
  ctx, _ := signal.NotifyContext(context.Background(), ${signals})
  ${rest}
}`,
  });
}

function started(instructions: string, script: string): Files {
  return { ...python("pass"), "shop/Dockerfile": `FROM python:3.12\n${instructions}\n`, "shop/start.sh": script };
}

export const cases: Cases[] = [
  {
    check: "abrupt-stop",
    decides: { cause: "no handler" },
    situations: {
      Express: javascript("", { startup: `process.on("«warning¦SIGTERM»", () => server.close());` }),
      "net/http": service({
        "go.mod": "module example.com/shop\n",
        "main.go": `package main
import ("context"; "net/http"; "os/signal"; "syscall")
func main() {
  server := &http.Server{Addr: ":8080"}
  «server.ListenAndServe()¦go server.ListenAndServe()
  ctx, _ := signal.NotifyContext(context.Background(), syscall.SIGTERM)
  <-ctx.Done()
  server.Shutdown(context.Background())»
}`,
      }),
      "a Go server that listens only for Ctrl-C": goServer(
        "go server.ListenAndServe()\n<-ctx.Done()\nserver.Shutdown(context.Background())",
        "",
        "os.Interrupt«¦, syscall.SIGTERM»",
      ),
      Hono: service({
        "package.json": `{ "name": "shop", "type": "module" }`,
        "server.js": `import { serve } from "@hono/node-server";
const server = serve({ fetch: () => new Response("done") });
«¦process.on("SIGTERM", () => server.close());»`,
      }),
      "gRPC in Python": python("pass", {
        imports: "import grpc, signal",
        startup: `server = grpc.server(None)\nserver.start()\n«¦signal.signal(signal.SIGTERM, lambda *_: server.stop(30))»\nserver.wait_for_termination()`,
      }),
      "gRPC in a Spring bean": java("", {
        imports: "import io.grpc.*;\nimport io.grpc.ServerBuilder;",
        declarations: `Server server = ServerBuilder.forPort(9090).build();
        @jakarta.annotation.PostConstruct void start() { server.start(); }
        «¦@jakarta.annotation.PreDestroy» void stop() { server.shutdown(); }`,
      }),
      "gRPC in Java": java("", {
        imports: "import io.grpc.*;\nimport io.grpc.ServerBuilder;",
        declarations: `public static void main(String[] arguments) throws Exception {
          Server server = ServerBuilder.forPort(9090).build().start();
          «¦Runtime.getRuntime().addShutdownHook(new Thread(server::shutdown));»
          server.awaitTermination();
        }`,
      }),
    },
  },
  {
    check: "abrupt-stop",
    decides: { cause: "no setting" },
    situations: {
      "Spring Boot before 3.4": java("", { version: "«3.2.0¦3.4.0»" }),
      "Spring Boot with no setting": java("", { version: "2.7.0", settings: "«¦server.shutdown=graceful»" }),
    },
  },
  {
    check: "abrupt-stop",
    decides: { facts: { trait: { subject: "consumer" } } },
    situations: {
      "a Python worker": service({
        "requirements.txt": "pika\n",
        "worker.py": `import pika, signal
channel = pika.BlockingConnection(pika.ConnectionParameters("queue")).channel()
channel.basic_consume("orders", lambda *message: print(message))
«¦signal.signal(signal.SIGTERM, lambda *_: channel.stop_consuming())»
channel.start_consuming()`,
      }),
      "a Ruby worker": service({
        Gemfile: `gem "bunny"\n`,
        "worker.rb": `connection = Bunny.new("amqp://queue").start
«¦Signal.trap("TERM") { connection.close }»
connection.create_channel.queue("orders").subscribe(block: true) { |_, _, body| puts body }`,
      }),
      "a worker with no server": service({
        "package.json": `{ "name": "shop", "type": "module" }`,
        "worker.js": `import { Kafka } from "kafkajs";
const consumer = new Kafka({ brokers: ["events:9092"] }).consumer({ groupId: "shop" });
await consumer.run({ eachMessage: async () => {} });
«¦process.on("SIGTERM", () => consumer.disconnect());»`,
      }),
    },
  },
  {
    check: "impatient-stop",
    decides: { node: "shop" },
    situations: {
      "an exit beside the close": javascript("", {
        startup: `process.on("SIGTERM", () => { server.close(«); process.exit(0¦() => process.exit(0)»); });`,
      }),
      "a drain with the context that has ended": goServer(
        "go server.ListenAndServe()\n<-ctx.Done()\n«¦ctx, _ = context.WithTimeout(context.Background(), 5e9)»\nserver.Shutdown(ctx)",
      ),
      "a main that returns as its drain begins": goServer(`done := make(chan bool)
  go func() { <-ctx.Done(); server.Shutdown(context.Background()); close(done) }()
  server.ListenAndServe()
  «¦<-done»`),
    },
  },
  {
    check: "abandoned-work",
    decides: { node: "shop" },
    situations: {
      "a goroutine that no group counts": goServer(
        "go server.ListenAndServe()\n<-ctx.Done()\nserver.Shutdown(context.Background())\n«¦tasks.Wait()»",
        `«¦tasks.Add(1)»\ngo func() { «¦defer tasks.Done();» http.Post("${SHIP}", "text/plain", nil) }()`,
      ),
      "a pool that is closed and not awaited": java(`pool.execute(() -> db.update("${INSERT}"));`, {
        imports: "import java.util.concurrent.ExecutorService;",
        declarations: `ExecutorService pool;
        @jakarta.annotation.PreDestroy void stop() { pool.shutdown(); «¦pool.awaitTermination(20, TimeUnit.SECONDS);» }`,
      }),
    },
  },
  {
    check: "undelivered-signal",
    decides: { node: "shop" },
    situations: {
      "a script with no exec": started(`ENTRYPOINT ["/start.sh"]`, "set -e\n«¦exec »gunicorn app:app"),
      "a script in a copied folder, beside a namesake": {
        ...python("pass"),
        "shop/Dockerfile": `FROM python:3.12\nCOPY docker/api /app\nENTRYPOINT ["/app/start.sh"]\n`,
        "shop/docker/api/start.sh": "«¦exec »gunicorn app:app",
        "shop/docker/pages/start.sh": "nginx",
      },
      "a script that runs its arguments": started(
        `ENTRYPOINT ["/start.sh"]\nCMD ["gunicorn", "app:app"]`,
        `«¦exec »"$@"`,
      ),
      "one arm of a script": started(
        `CMD ["sh", "start.sh"]`,
        `if [ "$A" ]; then\nexec flask run\nelse\n«¦exec »gunicorn app:app\nfi`,
      ),
      "a script, but not under an init that signals its group": started(
        `CMD ["«tini¦dumb-init»", "--", "./start.sh"]`,
        "gunicorn app:app",
      ),
      "the shell form": started(`CMD «gunicorn app:app¦["gunicorn", "app:app"]»`, ""),
    },
  },
  {
    check: "undrained-server",
    decides: { node: "shop" },
    situations: {
      "a handler that closes only a client": javascript("", {
        startup: `process.on("SIGTERM", async () => { await cache.close(); «process.exit(0)¦server.close()»; });`,
      }),
      "a tracer's Shutdown": goServer(
        "go server.ListenAndServe()\n<-ctx.Done()\n«trace.NewTracerProvider()¦server».Shutdown(context.Background())",
      ),
      "a worker beside a server that is drained": javascript("", {
        imports: `import { Worker } from "bullmq";`,
        startup: `const worker = new Worker("ship", () => db.query("${INSERT}"), { connection: { host: "cache" } });
        process.on("SIGTERM", async () => { «¦await worker.close();» server.close(() => process.exit(0)); });`,
      }),
      "a second server": goServer(`rpc := grpc.NewServer()
  go rpc.Serve(nil)
  go server.ListenAndServe()
  <-ctx.Done()
  server.Shutdown(context.Background())
  «¦rpc.GracefulStop()»`),
      "a server that is closed": goServer(
        "go server.ListenAndServe()\n<-ctx.Done()\nserver.«Close()¦Shutdown(context.Background())»",
      ),
    },
  },
  {
    check: "abrupt-stop",
    decides: { cause: "no handler" },
    situations: {
      "a handler that only another package uses": service({
        "go.mod": "module example.com/shop\n",
        "stop/stop.go": `package stop
import ("context"; "os/signal"; "syscall")
func Wait() { ctx, _ := signal.NotifyContext(context.Background(), syscall.SIGTERM); <-ctx.Done() }`,
        "tasks/tasks.go": `package tasks\nimport "example.com/shop/stop"\nfunc Run() { stop.Wait() }`,
        "main.go": `package main
import ("context"; "net/http"; "example.com/shop/stop"; _ "example.com/shop/tasks")
func main() {
  server := &http.Server{Addr: ":8080"}
  «server.ListenAndServe()¦go server.ListenAndServe()
  stop.Wait()
  server.Shutdown(context.Background())»
}`,
      }),
    },
  },
];
