import type { Cases } from "../cases";
import { consumers } from "../consumers";
import { csharp, go, java, javascript, python, ruby } from "../programs";
import { INSERT, SHIP, either, inEveryLanguage } from "../statements";

const SELECT = "SELECT * FROM orders";

export const cases: Cases[] = [
  {
    check: "lost-write",
    decides: { facts: { how: "logged" } },
    situations: {
      ...inEveryLanguage("a logged write", ({ program, sql, survive }) =>
        program(either(survive(sql(INSERT)), sql(INSERT))),
      ),
      "a promise whose handler returns what it logs": javascript(
        `await db.query("${INSERT}").catch((error) => «request.log.error¦next»(error));`,
      ),
      "a timer's insert, but not its sweep": javascript("", {
        startup: `setInterval(() => db.query("«${INSERT}¦DELETE FROM orders»").catch(console.error), 1000);`,
      }),
      "an order, but not a line of an audit log": javascript("await «saveOrder¦saveAuditLog»().catch(console.error);", {
        declarations: `async function «saveOrder¦saveAuditLog»() { await db.query("${INSERT}"); }`,
      }),
      "a logged write in a consumer that acknowledges on delivery": consumers.go(
        `if _, err := db.Exec("${INSERT}"); err != nil { log.«Print¦Fatal»(err) }`,
        "true",
      ),
    },
  },
  {
    check: "lost-write",
    decides: { facts: { how: "detached" } },
    situations: {
      "promises that a list's map makes, and nothing gathers": javascript(
        "«¦await Promise.all(»request.body.map((line) => save(line))«¦)»;",
        { declarations: `async function save() { await db.query("${INSERT}"); }` },
      ),
    },
  },
  {
    check: "lost-write",
    decides: { facts: { how: "logged-status" } },
    situations: {
      fetch: javascript(`const reply = await fetch("${SHIP}", { method: "POST" });
      if (!reply.ok) { const text = await reply.text(); «console.error¦throw new Error»(text); }`),
      "requests, in both arms": python(
        `reply = requests.post("${SHIP}")\nif reply.ok:\n    logging.info("sent")\nelse:\n    «logging.error("failed")¦return "failed", 502»`,
      ),
      HttpClient: csharp(`var reply = await http.PostAsync("${SHIP}", null);
      if (!reply.IsSuccessStatusCode) { app.Logger.LogError("failed"); «¦return Results.Problem();» }`),
    },
  },
  {
    check: "lost-write",
    decides: { facts: { how: "unread-status" } },
    situations: {
      fetch: javascript(`«¦const { ok } = »await fetch("${SHIP}", { method: "POST" });`),
      "net/http": go(`reply, err := http.Post("${SHIP}", "text/plain", nil)
      if err != nil«¦ || reply.StatusCode > 299» { http.Error(w, "failed", 502); return }
      defer reply.Body.Close()`),
      requests: python(`requests.post("${SHIP}", json=request.json)«¦.raise_for_status()»`),
      OkHttp: java(
        `var reply = new OkHttpClient().newCall(new Request.Builder().url("${SHIP}").post(null).build()).execute();
        «¦if (!reply.isSuccessful()) throw new IllegalStateException();»`,
        { imports: "import okhttp3.*;" },
      ),
      resty: go(
        `«_¦reply», err := resty.New().R().Post("${SHIP}")
        if err != nil«¦ || reply.IsError()» { http.Error(w, "failed", 502) }`,
        { imports: `"github.com/go-resty/resty/v2"` },
      ),
      Resend: javascript(`«¦const { error } = »await new Resend("key").emails.send({});«¦ if (error) throw error;»`, {
        imports: `import { Resend } from "resend";`,
      }),
      "Net::HTTP": ruby(`Net::HTTP.post(URI("${SHIP}"), "")«¦.value»`),
      "Faraday, but not with the middleware that raises": ruby(
        `Faraday.new { |client| client.response :«json¦raise_error» }.post("${SHIP}")`,
      ),
      "Django's silent mail": python(`send_mail("Paid", "", None, [], fail_silently=«True¦False»)`, {
        imports: "from django.core.mail import send_mail",
      }),
      HttpClient: csharp(`var reply = await http.PostAsync("${SHIP}", null);«¦ reply.EnsureSuccessStatusCode();»`),
    },
  },
  {
    check: "lost-write",
    decides: { facts: { how: "unread-result" } },
    situations: {
      "a floating promise": javascript(`«¦await »db.query("${INSERT}");`),
      "a task that is never awaited": csharp(`«¦await »db.ExecuteAsync("${INSERT}");`),
      KafkaTemplate: java(`events.send("orders", id)«¦.get()»;`, {
        imports: "import org.springframework.kafka.core.KafkaTemplate;",
        declarations: "@Autowired KafkaTemplate<String, String> events;",
      }),
      "kafka-python": python(`producer.send("orders", b"1")«¦.get(timeout=5)»`, {
        imports: "from kafka import KafkaProducer",
        declarations: `producer = KafkaProducer(bootstrap_servers="events:9092")`,
      }),
    },
  },
  {
    check: "lost-write",
    decides: { facts: { how: "quiet-fallback" } },
    situations: {
      "a breaker's fallback that only logs": java("work.ship(id);", {
        imports: "import io.github.resilience4j.circuitbreaker.annotation.CircuitBreaker;",
        bean: `@CircuitBreaker(name = "shipping", fallbackMethod = "skip")
        public void ship(String id) { http.postForObject("${SHIP}", id, String.class); }
        void skip(String id, Exception error) { «log.warn("skipped", error);¦throw new IllegalStateException(error);» }`,
      }),
      "a flag that nobody reads": javascript(
        "«await store();¦if (!(await store())) return response.sendStatus(503);»",
        {
          declarations: `async function store() { try { await db.query("${INSERT}"); return true; } catch { return false; } }`,
        },
      ),
    },
  },
  {
    check: "empty-answer",
    decides: { node: "shop" },
    situations: {
      "an empty list in place of the records": javascript("await listOrders()«.catch(() => [])¦»;", {
        declarations: `async function listOrders() { return await db.query("${SELECT}"); }`,
      }),
      "the only read, but not one beside a read that the request needs": javascript(
        `«¦await db.query("${SELECT}");»\ntry { await fetch("${SHIP}"); } catch (error) { console.error(error); }`,
      ),
      "Reactor's empty reply": java("", {
        imports: "import org.springframework.web.reactive.function.client.WebClient;\nimport reactor.core.publisher.*;",
        declarations: `@GetMapping("/shipments") public Flux<String> shipments() {
          return WebClient.create().get().uri("${SHIP}").retrieve().bodyToFlux(String.class)«.onErrorResume(error -> Flux.empty())¦»;
        }`,
      }),
      ...inEveryLanguage("a logged read", ({ program, get, survive }) =>
        program(either(survive(get(SHIP)), get(SHIP))),
      ),
      "a failed read that becomes an empty list": python("return list_orders()", {
        declarations: `def list_orders():\n    try:\n        return db.execute("${SELECT}").fetchall()\n    except Exception:\n        «return []¦raise»`,
      }),
    },
  },
  {
    check: "lost-write",
    decides: { facts: { how: "detached" } },
    situations: {
      "a promise that is left": javascript("«void¦await» store();", {
        declarations: `async function store() { await db.query("${INSERT}"); }`,
      }),
      "a goroutine's error": go("«go store()¦if err := store(); err != nil { http.Error(w, err.Error(), 500) }»", {
        declarations: `func store() error { _, err := db.Exec("${INSERT}"); return err }`,
      }),
      "an asyncio task": python("«asyncio.create_task(store())¦asyncio.run(store())»", {
        imports: "import asyncio",
        declarations: `async def store():\n    db.execute("${INSERT}")`,
      }),
      "a future that is dropped": java(`pool.submit(() -> db.update("${INSERT}"))«¦.get()»;`, {
        imports: "import java.util.concurrent.ExecutorService;",
        declarations: "ExecutorService pool;",
      }),
      "a Ruby thread": ruby("Thread.new { Order.create! }«¦.join»"),
      "a list of promises that is left": javascript(
        `«¦await Promise.all(»request.body.ids.map(async () => { await db.query("${INSERT}"); })«¦)»;`,
      ),
      "an async method whose task is discarded": csharp(
        `«_ =¦await» Store();\nasync Task Store() { await db.ExecuteAsync("${INSERT}"); }`,
      ),
      "an async function given to ForEach": csharp(
        `«ids.ForEach(async each =>¦foreach (var each in ids)» { await db.ExecuteAsync("${INSERT}"); }«)¦»;`,
      ),
      "Task.Run": csharp(`«_ =¦await» Task.Run(async () => { await db.ExecuteAsync("${INSERT}"); });`),
    },
  },
  {
    check: "lost-write",
    decides: { severity: "medium" },
    situations: {
      "a lesser write beside the one that the request needs": javascript(
        `await db.query("${INSERT}");\nawait db.query("INSERT INTO visits (id) VALUES (1)")«.catch(console.error)¦»;`,
      ),
    },
  },
  {
    check: "lost-write",
    decides: { severity: "high" },
    situations: {
      "any error, but not one of the service's own": python(
        `try:\n    store()\nexcept «Exception¦SoldOutError»:\n    pass`,
        { declarations: `class SoldOutError(Exception): pass\ndef store():\n    db.execute("${INSERT}")` },
      ),
    },
  },
  {
    check: "lost-write",
    decides: { facts: { how: "logged" } },
    situations: {
      "a catch that logs, but not when what follows it reports the failure": python(
        `try:\n    db.execute("${INSERT}")\n    return "stored"\nexcept Exception as error:\n    logging.error(error)\n«¦return "failed", 500»`,
      ),
    },
  },
  {
    check: "lost-write",
    decides: { facts: { how: "quiet-fallback" } },
    situations: {
      "a nil in the error's place": go("if err := store(); err != nil { http.Error(w, err.Error(), 500) }", {
        declarations: `func store() error {
          if _, err := db.Exec("${INSERT}"); err != nil { log.Print(err); return «nil¦err» }
          return nil
        }`,
      }),
    },
  },
  {
    check: "lost-write",
    decides: { facts: { how: "ignored" } },
    situations: {
      "outcomes that nothing reads": javascript(
        `«¦const outcomes = »await Promise.allSettled(request.body.ids.map(() => db.query("${INSERT}")));`,
      ),
      "an error that a Go caller drops": go(
        "«store()¦if err := store(); err != nil { http.Error(w, err.Error(), 500) }»",
        {
          declarations: `func store() error { _, err := db.Exec("${INSERT}"); return err }`,
        },
      ),
    },
  },
  {
    check: "lost-write",
    decides: { facts: { how: "logged" } },
    situations: {
      "a future's callback": java(
        `events.send("orders", id).whenComplete((sent, error) -> { if (error != null) «log.error¦keepForLater»(id, error); });`,
        {
          imports: "import org.springframework.kafka.core.KafkaTemplate;",
          declarations: "@Autowired KafkaTemplate<String, String> events;",
        },
      ),
      "a callback that is made elsewhere": java(
        `new OkHttpClient().newCall(new Request.Builder().url("${SHIP}").post(body).build()).enqueue(callback());`,
        {
          imports: "import okhttp3.*;",
          declarations: `Callback callback() { return new Callback() {
          public void onResponse(Call call, Response response) { check(response.isSuccessful()); }
          public void onFailure(Call call, IOException error) { «log.error¦keepForLater»(call, error); }
        }; }`,
        },
      ),
      "an error tracker": ruby(
        `begin\nOrder.create!(paid: true)\nrescue => error\nTracker.new(error).capture_exception\n«¦raise»\nend`,
      ),
    },
  },
];
