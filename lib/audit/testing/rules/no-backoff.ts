import type { Cases } from "../cases";
import { csharp, go, java, javascript, python, ruby } from "../programs";
import { SHIP, either, inEveryLanguage } from "../statements";

export const cases: Cases[] = [
  {
    check: "hasty-retry",
    decides: { facts: { policy: { attempts: 5, backoff: "none" } } },
    situations: inEveryLanguage("a loop with no pause", ({ program, retry }) =>
      program(either(retry(SHIP, { limit: 5, pause: false }), retry(SHIP, { limit: 5, pause: true }))),
    ),
  },
  {
    check: "hasty-retry",
    decides: { facts: { policy: { attempts: null, backoff: "none" } } },
    situations: {
      "a loop whose limit is not known": javascript(`for (let attempt = 0; attempt < request.query.tries; attempt++) {
        try { await fetch("${SHIP}"); break; } catch (error) { «¦await sleep(100 * 2 ** attempt * Math.random());» }
      }`),
    },
  },
  {
    check: "spinning-loop",
    decides: { dependency: "cache" },
    situations: {
      "a Node loop": javascript("", {
        startup: `while (true) { try { await cache.blpop("jobs", 5); } catch (error) { console.error(error); «¦await sleep(1000);» } }`,
      }),
      "a Go loop, whose pause comes only after success": go("", {
        startup: `go func() { for {
          _, err := cache.BLPop(context.Background(), 0, "jobs").Result()
          if err != nil { log.Print(err); «continue¦» }
          time.Sleep(time.Second)
        } }()`,
      }),
      "a thread in Python": python("pass", {
        imports: "import threading",
        startup: `def work():
    while True:
        try:
            cache.blpop("jobs", 5)
        except Exception as error:
            logging.exception(error)
            «pass¦time.sleep(1)»
threading.Thread(target=work).start()`,
      }),
      "a thread in Ruby": ruby("", {
        startup: `Thread.new do
          loop do
            CACHE.blpop("jobs", timeout: 5)
          rescue => error
            Rails.logger.error(error)
            «¦sleep 1»
          end
        end`,
      }),
      "a hosted service, which pauses only when the queue is empty": csharp("", {
        services: "builder.Services.AddHostedService<Worker>();",
        declarations: `class Worker(IConnectionMultiplexer redis, ILogger<Worker> logger) : BackgroundService {
          protected override async Task ExecuteAsync(CancellationToken token) {
            while (!token.IsCancellationRequested) {
              try { if ((await redis.GetDatabase().ListLeftPopAsync("jobs")).IsNull) await Task.Delay(100); }
              catch (Exception error) { logger.LogError(error, "failed"); «¦await Task.Delay(1000);» }
            }
          }
        }`,
      }),
      "Redis, but not Kafka, whose client waits": python("pass", {
        imports: "from kafka import KafkaConsumer",
        startup: `events = KafkaConsumer(bootstrap_servers="events:9092")
while True:
    try:
        «cache.blpop("jobs", 5)¦events.poll(1000)»
    except Exception as error:
        logging.exception(error)`,
      }),
      "a helper that passes a failure off as an empty queue": javascript("", {
        declarations: `async function nextJob() {
          try { return await cache.blpop("jobs", 5); } catch (error) { console.error(error); return null; }
        }`,
        startup: "while (true) { const job = await nextJob(); if (!job) { «¦await sleep(1000);» continue; } }",
      }),
      "a thread in Java": java("", {
        declarations: `@jakarta.annotation.PostConstruct void work() {
          while (!Thread.currentThread().isInterrupted()) {
            try { cache.opsForList().leftPop("jobs"); } catch (Exception error) { log.error("failed", error); «¦Thread.sleep(1000);» }
          }
        }`,
      }),
    },
  },
];
