import type { Cases } from "../cases";
import { consumers } from "../consumers";
import { csharp, go, java, javascript, python } from "../programs";
import { INSERT } from "../statements";

export const cases: Cases[] = [
  {
    check: "growth",
    decides: { facts: { kind: "unbounded-growth" } },
    situations: {
      "an array": javascript("log.push(request.body);«¦ if (log.length > 99) log.shift();»", {
        declarations: "const log = [];",
      }),
      "a callback that a request runs, but not one that only shares its helper": javascript(
        "each([1], () => {}); «record();¦»",
        {
          declarations: `const log = [];
function each(items, visit) { for (const item of items) visit(item); }
function record() { each([1], (item) => { log.push(item); }); }
record();`,
        },
      ),
      "a function that a request passes to a helper, but not one that only start-up does": javascript(
        "const done = each([1], «remember¦() => {}»);",
        {
          declarations: `const log = [];
function each(items, visit) { for (const item of items) visit(item); return true; }
function remember(item) { log.push(item); }
const seeded = each([1], remember);`,
        },
      ),
      "a Go map": go(`seen[r.FormValue("id")] = true«¦; delete(seen, r.FormValue("last"))»`, {
        declarations: "var seen = make(map[string]bool)",
        startup: "db.SetMaxOpenConns(9)",
      }),
      "a Python list": python("log.append(request.json)", { declarations: "log = «[]¦deque(maxlen=99)»" }),
      "a Java map": java(`seen.put(id, true);«¦ if (seen.size() > 99) seen.clear();»`, {
        declarations: "private final Map<String, Boolean> seen = new HashMap<>();",
      }),
      "a Go sync.Map, but not an atomic value": go(`seen.Store(«r.FormValue("id"), ¦»true)`, {
        imports: `"sync"\n"sync/atomic"`,
        declarations: "var seen «sync.Map¦atomic.Value»",
        startup: "db.SetMaxOpenConns(9)",
      }),
    },
  },
  {
    check: "growth",
    decides: { facts: { kind: "unbounded-pool" } },
    situations: {
      "database/sql": go(`db.Exec("${INSERT}")`, { startup: "«¦db.SetMaxOpenConns(20)»" }),
      "a cached thread pool, but not one that only start-up uses": java("«pool.submit(() -> id);¦»", {
        declarations: `ExecutorService pool;
        @jakarta.annotation.PostConstruct void start() { this.pool = Executors.newCachedThreadPool(); pool.submit(() -> 1); }`,
      }),
      "a cached thread pool": java("pool.submit(() -> id);", {
        declarations: "ExecutorService pool = Executors.«newCachedThreadPool()¦newFixedThreadPool(8)»;",
      }),
      "a channel": csharp("", { startup: "var jobs = Channel.«CreateUnbounded<string>()¦CreateBounded<string>(99)»;" }),
    },
  },
  {
    check: "messages-in-hand",
    decides: { node: "shop" },
    situations: {
      "a goroutine for each message": go("", {
        imports: `amqp "github.com/rabbitmq/amqp091-go"`,
        startup: `db.SetMaxOpenConns(9)
        connection, _ := amqp.Dial("amqp://queue")
        channel, _ := connection.Channel()
        «¦channel.Qos(10, 0, false)»
        messages, _ := channel.Consume("orders", "", false, false, false, false, nil)
        for message := range messages {
          go func() { db.Exec("${INSERT}"); message.Ack(false) }()
        }`,
      }),
      "amqplib with no prefetch": consumers.javascript(
        `«¦await channel.prefetch(10);»\nawait db.query("${INSERT}");\nchannel.ack(message);`,
      ),
    },
  },
  {
    check: "leaked-connection",
    decides: { dependency: "db", severity: "high" },
    situations: {
      pg: javascript(`const client = await db.connect();
      try { await client.query("${INSERT}"); «client.release(); } catch { return response.sendStatus(500);¦} finally { client.release();» }`),
      pgx: go(
        `connection, _ := pool.Acquire(r.Context())
        «¦defer connection.Release()»
        if _, err := connection.Exec(r.Context(), "${INSERT}"); err != nil { http.Error(w, err.Error(), 500); return }
        «connection.Release()¦»`,
        {
          imports: `"github.com/jackc/pgx/v5/pgxpool"`,
          declarations: `var pool, _ = pgxpool.New(context.Background(), "postgres://db/shop")`,
          startup: "db.SetMaxOpenConns(10)",
        },
      ),
      JDBC: java(
        `Connection connection = source.getConnection();
        «¦try {» connection.createStatement().executeUpdate("${INSERT}"); «¦} finally {» connection.close(); «¦}»`,
        {
          imports: "import java.sql.Connection;\nimport javax.sql.DataSource;",
          declarations: "@Autowired DataSource source;",
        },
      ),
    },
  },
  {
    check: "growth",
    decides: { facts: { kind: "unbounded-pool" } },
    situations: {
      "Spring's executor with a thread for each task": java("", {
        imports: "import org.springframework.core.task.SimpleAsyncTaskExecutor;",
        bean: `@Bean Object executor() {
          var executor = new SimpleAsyncTaskExecutor();
          «¦executor.setConcurrencyLimit(10);»
          return executor;
        }`,
      }),
    },
  },
  {
    check: "growth",
    decides: { facts: { subject: "work queue" } },
    situations: {
      "a fixed pool that requests leave their writes to": java(`pool.submit(() -> db.update("${INSERT}"))«¦.get()»;`, {
        imports: "import java.util.concurrent.*;",
        declarations: "ExecutorService pool = Executors.newFixedThreadPool(8);",
      }),
      "a blocking queue that a writer empties": java("waiting.offer(id);", {
        imports: "import java.util.concurrent.*;",
        declarations: `BlockingQueue<String> waiting = new LinkedBlockingQueue<>(«¦99»);
        void write() { while (running) db.update("${INSERT}", waiting.take()); }`,
      }),
    },
  },
];
