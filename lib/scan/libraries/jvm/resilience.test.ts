import { describe, expect, it } from "vitest";
import { analyzeService, summarize } from "./testing/services";

const REST = "os.web.client.RestTemplate java.time.Duration";
const CHARGE = `new RestTemplate().postForObject("http://payments/a", null, String.class)`;
const RESILIENCE4J = ["retry.annotation.Retry", "timelimiter.annotation.*", "circuitbreaker.annotation.CircuitBreaker"]
  .map((name) => `io.github.resilience4j.${name}`)
  .join(" ");

describe("resilience libraries", () => {
  it("joins Resilience4j's annotations to the settings of their instance", async () => {
    const code = `@Service class Pay { @Retry(name = NAME) @TimeLimiter(name = NAME) @CircuitBreaker(name = NAME, fallbackMethod = "later")
      CompletableFuture<String> pay() { return CompletableFuture.supplyAsync(() -> ${CHARGE}); } static final String NAME = "pay"; }`;
    const settings = `resilience4j.retry.instances.pay.base-config=eager
      resilience4j.retry.configs.eager.maxAttempts=5
      resilience4j.retry.configs.eager.enable-exponential-backoff=true
      resilience4j.timelimiter.instances.pay.timeout-duration=3s`;
    const result = await analyzeService({ imports: `${REST} ${RESILIENCE4J}`, code, settings });
    expect(summarize(result)).toEqual(["payments POST /a timeout=3000 tries=5"]);
    expect(result.calls[0]).toMatchObject({
      breaker: { line: 7 },
      fallback: { line: 7 },
      retries: [{ backoff: "exponential", origin: "configuration" }],
    });
  });

  it("counts one layer of retries where a field may hold either of two templates", async () => {
    const code = `@Configuration class Retries {
        @Bean RetryTemplate quick() { return RetryTemplate.builder().maxAttempts(3).build(); }
        @Bean RetryTemplate patient() { return new RetryTemplate(); }
      }
      @Service class Pay { @Autowired RetryTemplate retries; void pay() { retries.execute(context -> ${CHARGE}); } }`;
    const result = await analyzeService({ imports: `${REST} os.retry.support.RetryTemplate`, code });
    expect(summarize(result)).toEqual(["payments POST /a timeout=none tries=3"]);
  });

  it("gives nothing to a call from the same object, which passes no proxy", async () => {
    const code = `@Service class Pay { void run() { pay(); } @Retry(name = "pay") void pay() { ${CHARGE}; } }`;
    expect(summarize(await analyzeService({ imports: `${REST} ${RESILIENCE4J}`, code }))).toEqual([
      "payments POST /a timeout=none tries=1",
    ]);
  });

  it("reads a Resilience4j retry that is built in code", async () => {
    const code = `class Pay { Retry retry = Retry.of("pay", RetryConfig.custom().maxAttempts(4).build());
      void pay() { retry.executeSupplier(() -> ${CHARGE}); } }`;
    expect(summarize(await analyzeService({ imports: `${REST} io.github.resilience4j.retry.*`, code }))).toEqual([
      "payments POST /a timeout=none tries=4",
    ]);
  });

  it.each([
    ["@EnableRetry", "tries=4"],
    ["", "tries=1"],
  ])("counts @Retryable only when it is switched on: %s", async (enabler, tries) => {
    const code = `${enabler} class Pay { @Retryable(maxAttempts = 4, backoff = @Backoff(delay = 10)) void pay() { ${CHARGE}; } }`;
    expect(summarize(await analyzeService({ imports: `${REST} os.retry.annotation.*`, code }))).toEqual([
      `payments POST /a timeout=none ${tries}`,
    ]);
  });

  it("reads a Hystrix command's own limit before the default one", async () => {
    const code = `@EnableHystrix class Pay {
      @HystrixCommand(commandProperties = { @HystrixProperty(name = "execution.isolation.thread.timeoutInMilliseconds", value = "250") }) void pay() { ${CHARGE}; }
      @HystrixCommand void again() { ${CHARGE}; } }`;
    const settings = "hystrix.command.default.execution.isolation.thread.timeoutInMilliseconds=8000";
    const result = await analyzeService({
      imports: `${REST} com.netflix.hystrix.contrib.javanica.annotation.*`,
      code,
      settings,
    });
    expect(result.calls.map(({ deadline }) => deadline?.milliseconds)).toEqual([250, 8000]);
  });

  it("bounds only what runs inside a Spring Cloud breaker, by the customizer's limit", async () => {
    const code = `class Pay { @Autowired CircuitBreakerFactory factory;
      @Bean Customizer<Resilience4JCircuitBreakerFactory> limits() { return it -> it.configureDefault(id -> TimeLimiterConfig.custom().timeoutDuration(Duration.ofSeconds(6))); }
      void pay() { ${CHARGE};
        factory.create("pay").run(() -> ${CHARGE}, error -> "later"); } }`;
    const imports = `${REST} os.cloud.client.circuitbreaker.* os.cloud.circuitbreaker.resilience4j.*`;
    const result = await analyzeService({
      imports,
      code,
      dependencies: "spring-cloud-starter-circuitbreaker-resilience4j",
    });
    expect(summarize(result)).toEqual([
      "payments POST /a timeout=none tries=1",
      "payments POST /a timeout=6000 tries=1",
    ]);
  });

  it("reads MicroProfile's annotations", async () => {
    const code = `class Pay { @Retry(maxRetries = 1) @Timeout(value = 2, unit = ChronoUnit.SECONDS) void pay() { ${CHARGE}; } }`;
    expect(
      summarize(await analyzeService({ imports: `${REST} org.eclipse.microprofile.faulttolerance.*`, code })),
    ).toEqual(["payments POST /a timeout=2000 tries=2"]);
  });

  it("reads a retry loop and a future's limit", async () => {
    const code = `class Pay { String pay() { for (int attempt = 0; attempt < 3; attempt++) { try { return ${CHARGE}; } catch (Exception error) { Thread.sleep(5); } } return null; }
      void later() { Future<String> paid = pool.submit(() -> ${CHARGE}); paid.get(2, TimeUnit.SECONDS); } }`;
    expect(summarize(await analyzeService({ imports: REST, code }))).toEqual([
      "payments POST /a timeout=none tries=3",
      "payments POST /a timeout=2000 tries=1",
    ]);
  });

  it("does not take a catch of a client error for the handling of an outage", async () => {
    const code = `class Pay { void pay() { try { ${CHARGE}; } catch (HttpClientErrorException error) { log.warn("refused"); } } }`;
    expect((await analyzeService({ imports: REST, code })).calls[0]?.onError.outcome).toBe("propagated");
  });

  it("knows that a request does not wait for an @Async method, and that a catch hides a failure", async () => {
    const code = `@Service class Pay { @Async void later() { ${CHARGE}; }
        void quietly() { try { ${CHARGE}; } catch (RestClientException error) { log.warn("failed", error); } } }
      @RestController class Api { @Autowired Pay pay; @PostMapping("/a") void post() { pay.later(); pay.quietly(); } }`;
    const { entryPoints } = await analyzeService({ imports: REST, code });
    expect(entryPoints[0]?.reaches).toMatchObject([
      { awaited: false },
      { awaited: true, onError: { outcome: "logged" } },
    ]);
  });
});
