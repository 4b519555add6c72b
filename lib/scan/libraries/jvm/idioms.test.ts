import { describe, expect, it } from "vitest";
import { analyzeService, summarize } from "./testing/services";

const settings = "spring.datasource.url=jdbc:postgresql://db/shop";
const USERS = `interface Users { @SqlQuery("…") User named(String name); @SqlUpdate("…") void keep(User user); }`;

/** Each entry point, with the operations that it reaches. */
async function pathsOf(imports: string, code: string, files?: Record<string, string>) {
  const { entryPoints, calls } = await analyzeService({ imports, code, settings, files });
  return entryPoints.map(({ name, reaches }) => {
    const operations = reaches.map(({ call }) => calls.find(({ id }) => id === call)?.operation);
    return `${name} -> ${operations.join(", ")}`;
  });
}

describe("queries", () => {
  it.each([
    ["jdbi.onDemand(Users.class).named(a)", "named Users"],
    ["jdbi.useHandle(handle -> handle.attach(Users.class).keep(a))", "keep Users"],
    ["jdbi.withExtension(Users.class, users -> users.named(a))", "named Users"],
    ["proxied(Users.class).keep(a)", "keep Users"],
    ["provider.get().named(a)", "named Users"],
    ["context.getBean(Users.class).named(a)", "named Users"],
    ["DSL.using(source, dialect).insertInto(USERS).execute()", "execute"],
    ["factory.selectFrom(user).where(a).fetch()", "fetch"],
  ])("%s", async (statement, operation) => {
    const code = `${USERS} @Path("/a") class Resource { Jdbi jdbi; ObjectProvider<Users> provider; JPAQueryFactory factory;
      <T> T proxied(Class<T> type) { return (T) Proxy.newProxyInstance(loader, types, handler); }
      @GET public void get() { ${statement}; } }`;
    const imports = "org.jdbi.v3.core.Jdbi org.jooq.impl.DSL com.querydsl.jpa.impl.JPAQueryFactory";
    expect(await pathsOf(imports, code)).toEqual([`GET /a -> ${operation}`]);
  });

  it("knows a mapper by its XML file, and no other interface", async () => {
    const code = `interface Users { User byId(long id); } interface Names { User byId(long id); }
      @Path("/a") class Resource { Users users; Names names; @GET public void get() { users.byId(1); names.byId(1); } }`;
    const files = { "src/main/resources/mapper/Users.xml": `<mapper namespace="acme.Users"></mapper>` };
    expect(await pathsOf("", code, files)).toEqual(["GET /a -> byId Users"]);
  });

  it.each(["", "spring.datasource.url=jdbc:h2:./data/shop"])(
    "go to the server that is deployed, though H2 is there too: %s",
    async (text) => {
      const code = `${USERS} class A { Users users; void run() { users.named(a); } }`;
      const result = await analyzeService({ code, settings: text, dependencies: "h2 postgresql" });
      expect(summarize(result)).toEqual(["db named Users timeout=none tries=1"]);
    },
  );

  it("reads a MyBatis-Plus service's queries of its own table", async () => {
    const code = `class Goods extends ServiceImpl<GoodMapper, Good> { void run() { baseMapper.cheapest();
      lambdaQuery().eq(a, 1).one(); } }`;
    const result = await analyzeService({
      imports: "com.baomidou.mybatisplus.extension.service.impl.*",
      code,
      settings,
    });
    expect(summarize(result)).toEqual(["db cheapest Good timeout=none tries=1", "db one Good timeout=none tries=1"]);
  });
});

describe("paths", () => {
  it.each([
    ["users -> users.named(a)"],
    ["new Work() { public void inTransaction(Users users) { users.named(a); } }"],
    ["new Work() { public void undo() { users.keep(a); } public void inTransaction(Users users) { users.named(a); } }"],
  ])("run the work in %s", async (work) => {
    const code = `${USERS} interface Work { void inTransaction(Users users); void undo(); }
      @Path("/a") class Resource { Users users; void run(Work work) { work.inTransaction(users); }
        @GET public void get() { run(${work}); } }`;
    expect(await pathsOf("", code)).toEqual(["GET /a -> named Users"]);
  });

  it("lead to each component of an injected list", async () => {
    const code = `${USERS} interface Step { void run(); }
      @Component class Read implements Step { Users users; public void run() { users.named(a); } }
      @Component class Write implements Step { Users users; public void run() { users.keep(a); } }
      @Path("/a") class Resource { List<Step> steps; @GET public void get() { for (Step step : steps) step.run(); } }`;
    expect(await pathsOf("", code)).toEqual(["GET /a -> named Users, keep Users"]);
  });

  it("begin at a sub-resource, a subscriber and a repeated task", async () => {
    const code = `${USERS} class Lines { Users users; @GET public void all() { users.named(a); } }
      @Path("/orders") class Orders { @Path("{id}/lines") public Lines lines() { return new Lines(); } }
      class Upkeep { Users users; @Subscribe public void on(Paid event) { users.keep(a); }
        void start() { executor.scheduleAtFixedRate(this::sweep, 1, 1, unit); }
        void sweep() { users.keep(b); }
        void serve(Router router) { router.post("/users").handler(context -> users.keep(a)); } }`;
    expect((await pathsOf("", code)).sort()).toEqual([
      "GET /orders/{id}/lines -> named Users",
      "POST /users -> keep Users",
      "Paid -> keep Users",
      "Upkeep.sweep -> keep Users",
    ]);
  });
});

describe("requests", () => {
  it.each([
    ["kong.unirest.Unirest", `Unirest.post("http://stock/a").asJson()`, "POST /a timeout=60000 tries=?"],
    ["kong.unirest.core.Unirest", `Unirest.post("http://stock/a").asJson()`, "POST /a timeout=none tries=1"],
    [
      "org.apache.http.client.fluent.Request",
      `Request.Post("http://stock/a").socketTimeout(9).execute()`,
      "POST /a timeout=9 tries=1",
    ],
    [
      "org.apache.http.impl.client.HttpClients",
      `HttpClients.custom().disableAutomaticRetries().build().execute(new HttpGet("http://stock/a"))`,
      "GET /a timeout=none tries=1",
    ],
    [
      "os.web.client.RestTemplate",
      `new RestTemplate(new OkHttp3ClientHttpRequestFactory()).getForObject("http://stock/a", A.class)`,
      "GET /a timeout=10000 tries=1",
    ],
    [
      "jakarta.ws.rs.client.*",
      `ClientBuilder.newClient().target("http://stock").path("/a").request().get()`,
      "GET /a timeout=none tries=1",
    ],
  ])("%s", async (imports, statement, expected) => {
    const result = await analyzeService({
      imports,
      code: `class A { void run() { ${statement}; } }`,
      dependencies: "jersey-client",
    });
    expect(summarize(result)).toEqual([`stock ${expected}`]);
  });

  it.each([
    "clients.get(host)",
    "clients.computeIfAbsent(host, key -> new OkHttpClient())",
    "Shared.INSTANCE.client()",
    "registry.getProvider(Source.class).client()",
  ])("%s is a client", async (client) => {
    const code = `enum Shared { INSTANCE; private final OkHttpClient held = new OkHttpClient(); OkHttpClient client() { return held; } }
        interface Source { OkHttpClient client(); } @Builder class Target { String url; }
        class A { final Map<String, OkHttpClient> clients = new HashMap<>(); void run() {
          Target target = Target.builder().url("http://stock/a").build();
          ${client}.newCall(new Request.Builder().url(target.getUrl()).build()).execute(); } }`;
    expect(summarize(await analyzeService({ imports: "okhttp3.*", code }))).toEqual([
      "stock GET /a timeout=10000 tries=1",
    ]);
  });

  it("keeps a client's defaults, though the data that it sends is handled in many places", async () => {
    const uses = Array.from({ length: 60 }, (_, at) => `BODY.a${at}().b().c().d().e();`).join("\n");
    const code = `class A { static final Text BODY = Texts.make(); void use() { ${uses} }
      void run() { new OkHttpClient().newCall(new Request.Builder().url("http://stock/a").post(BODY).build()).execute(); } }`;
    expect(summarize(await analyzeService({ imports: "okhttp3.*", code }))).toEqual([
      "stock POST /a timeout=10000 tries=1",
    ]);
  });

  it("says that the calls of an unknown client are missing", async () => {
    const code = `class A { ObsClient storage; void run() { storage.getRegion();\n storage.putObject(a); } }`;
    const { gaps } = await analyzeService({ imports: "com.obs.services.ObsClient", code });
    expect(gaps).toMatchObject([
      { kind: "unmodelled-library", reason: expect.stringContaining("ObsClient"), citation: { line: 4 } },
    ]);
  });
});
