import { describe, expect, it } from "vitest";
import { entryPointsIn } from "../../link/testing/snippets";
import { analyzeService, summarize } from "./testing/services";

const imports = "os.web.client.RestTemplate os.web.bind.annotation.* java.util.concurrent.* java.util.Timer";
const CALL = `new RestTemplate().getForObject("http://stock/a", String.class);`;
const route = (body) => `@RestController class Api { ExecutorService pool; @PostMapping("/") void post() { ${body} } }`;
const pathsOf = async (code) => entryPointsIn(await analyzeService({ imports, code }));

describe("work that has a class of its own", () => {
  it.each([
    ["implements Callable<String>", "call()", "pool.submit(new Work()).get();"],
    ["implements Supplier<String>", "get()", "CompletableFuture.supplyAsync(new Work());"],
    ["implements FutureCallback<String>", "onSuccess(String done)", "Futures.addCallback(future, new Work(), pool);"],
    ["implements TransactionSynchronization", "afterCommit()", "Manager.registerSynchronization(new Work());"],
    ["extends Thread", "run()", "new Work().start();"],
    ["implements ApplicationListener<Paid>", "onApplicationEvent(Paid paid)", "events.publishEvent(new Paid());"],
  ])("is reached when it %s", async (base, method, use) => {
    const code = `class Paid {} class Work ${base} { public void ${method} { ${CALL} } } ${route(use)}`;
    expect(await pathsOf(code)).toEqual(["route POST /: stock"]);
  });

  it("is not run by a list that it is put in", async () => {
    const code = `class Work implements Runnable { public void run() { ${CALL} } } ${route("waiting.add(new Work());")}`;
    expect(await pathsOf(code)).toEqual(["route POST /:"]);
  });

  it("repeats when a timer is given a period", async () => {
    const code = `class Work extends TimerTask { public void run() { ${CALL} } }
      class Starter implements SmartLifecycle { public void start() { new Timer().schedule(new Work(), 0, 1000); } }`;
    expect(await pathsOf(code)).toEqual(["timer Work.run: stock"]);
  });
});

describe("a class that the server runs", () => {
  it.each([
    ["extends OncePerRequestFilter", "doFilterInternal", "route * /*"],
    ["extends TextWebSocketHandler", "handleTextMessage", "rpc Handler"],
    ["extends SimpleChannelInboundHandler<String>", "channelRead0", "rpc Handler"],
    ["extends AbstractScheduledService", "runOneIteration", "timer Handler"],
  ])("is an entry point when it %s, and makes a call", async (base, method, entry) => {
    const classWith = (body) => `class Handler ${base} { void ${method}() { ${body} } }`;
    expect(await pathsOf(classWith(CALL))).toEqual([`${entry}: stock`]);
    expect(await pathsOf(classWith(""))).toEqual([]);
  });

  it("is background work when it loops over a queue inside the process", async () => {
    const code = `class Sender { @PostConstruct void start() { new Thread(this::send).start(); }
      void send() { while (running) { waiting.take(); ${CALL} } } }`;
    expect(await pathsOf(code)).toEqual(["timer Sender.send: stock"]);
  });
});

describe("a client that is made out of sight", () => {
  const limited = "new RestTemplateBuilder().setReadTimeout(Duration.ofSeconds(2)).build()";
  const callsOf = async (code) =>
    summarize(
      await analyzeService({ imports: `${imports} os.boot.web.client.RestTemplateBuilder java.time.Duration`, code }),
    );

  it("has the limit that its FactoryBean sets", async () => {
    const code = `@Component class Maker implements FactoryBean<RestTemplate> { public RestTemplate getObject() { return ${limited}; } }
      @Service class Stock { @Autowired RestTemplate http; void ask() { http.getForObject("http://stock/a", String.class); } }`;
    expect(await callsOf(code)).toEqual(["stock GET /a timeout=2000 tries=1"]);
  });

  it("has the address that a Lombok builder gives its constructor", async () => {
    const code = `class Stock {
        final String url;
        @Builder Stock(String host) { url = "http://" + host + "/a"; }
        void ask() { ${limited}.getForObject(url, String.class); }
      } ${route(`Stock.builder().host("stock").build().ask();`)}`;
    expect(await callsOf(code)).toEqual(["stock GET /a timeout=2000 tries=1"]);
  });
});

it("gives the failure of an enqueued Retrofit request to its callback", async () => {
  const code = `interface Hooks { @POST("/a") Call<Void> send(); }
    ${route(`new Retrofit.Builder().baseUrl("http://stock").build().create(Hooks.class).send().enqueue(new Callback<Void>() {
      public void onResponse(Call<Void> call, Response<Void> response) {}
      public void onFailure(Call<Void> call, Throwable error) { log.error("lost", error); }
    });`)}`;
  const retrofit = "retrofit2.Retrofit retrofit2.Call retrofit2.Callback retrofit2.http.POST";
  const { entryPoints } = await analyzeService({ imports: `${imports} ${retrofit}`, code });
  expect(entryPoints.flatMap(({ reaches }) => reaches)).toMatchObject([
    { awaited: false, onError: { outcome: "logged" } },
  ]);
});
