import { describe, expect, it } from "vitest";
import { scanFiles } from "../../testing/scan-files";
import { analyzeService } from "./testing/services";

const SPRING =
  "os.stereotype.* os.context.annotation.* os.web.bind.annotation.* os.web.client.RestTemplate os.boot.autoconfigure.condition.*";
const HEADER = SPRING.replaceAll(/os\.(\S+)/g, "import org.springframework.$1;");

function reached({ entryPoints, calls }) {
  const ids = entryPoints.flatMap(({ reaches }) => reaches.map(({ call }) => call));
  return calls
    .filter(({ id }) => ids.includes(id))
    .map(({ from, operation }) => `${from} ${operation}`)
    .sort();
}

describe("a launcher whose code is all in its libraries", () => {
  const pom = (name, uses = "") =>
    `<project><artifactId>${name}</artifactId><dependencies><dependency><artifactId>${uses}</artifactId></dependency></dependencies></project>`;
  const controller = (name) => `package acme.${name}; ${HEADER}
    @RestController class Controller {
      @GetMapping("/${name}") void get() { new RestTemplate().getForObject("http://stock/${name}", String.class); }
    }`;
  const launcher = (name, annotation) => ({
    [`${name}/pom.xml`]: pom(name, "core"),
    [`${name}/src/main/java/App.java`]: `package acme.${name}; ${HEADER}
      import org.springframework.boot.autoconfigure.SpringBootApplication;
      ${annotation} class App { public static void main(String[] arguments) {} }`,
  });
  const run = (annotation, files = {}) =>
    scanFiles({
      ...launcher("front", annotation),
      ...launcher("back", "@SpringBootApplication"),
      "core/pom.xml": pom("core"),
      "core/src/main/java/orders/Controller.java": controller("orders"),
      "core/src/main/java/reports/Controller.java": controller("reports"),
      ...files,
    });

  it.each([
    `@SpringBootApplication(scanBasePackages = "acme.orders")`,
    `@ComponentScan({"acme.front", "acme.orders"})`,
  ])("runs the components that %s names, and no others", async (annotation) =>
    expect(reached(await run(annotation))).toEqual(["front GET /orders"]),
  );

  it("runs what a library lists for Spring Boot to load", async () => {
    const listed = { "core/src/main/resources/META-INF/spring.factories": "key=\\\n  acme.reports.Controller" };
    expect(reached(await run("@SpringBootApplication", listed))).toEqual(["back GET /reports", "front GET /reports"]);
  });
});

describe("beans that a setting chooses", () => {
  const store = (name) => `class ${name} implements Store {
    public void save() { new RestTemplate().getForObject("http://stock/${name}", String.class); }
  }`;
  const service = (condition, files = {}) => ({
    imports: SPRING,
    settings: "store.type=${STORE:b}",
    files,
    code: `interface Store { void save(); }
      @ConditionalOnProperty(name = "store.type", havingValue = "a") @interface OnA {}
      @Configuration class Stores { @Bean ${condition} Store first() { return new A(); } }
      ${store("A")}
      @Component @ConditionalOnProperty(prefix = "store", value = "type", havingValue = "b") ${store("B")}
      @RestController class Api { @Autowired Store store; @PostMapping("/") void post() { store.save(); } }`,
  });

  it.each([
    `@ConditionalOnProperty(name = "store.type", havingValue = "a")`,
    `@ConditionalOnExpression("('\${store.type:null}'=='a' || '\${store.type}' == 'c') && \${store.enabled:true}")`,
    "@OnA",
  ])("follows the deployment through %s", async (condition) => {
    expect(reached(await analyzeService(service(condition), { STORE: "a" }))).toEqual(["app GET /A"]);
    const other = await analyzeService(service(condition), { STORE: "b" });
    expect(reached(other)).toEqual(["app GET /B"]);
    expect(other.calls.filter(({ dormant }) => dormant).map(({ operation }) => operation)).toEqual(["GET /A"]);
  });

  it("drops the routes of a controller that is off, and keeps the beans that it shares", async () => {
    const route = (name) =>
      `class ${name} { @Autowired Store store; @PostMapping("/${name}") void post() { store.save(); } }`;
    const code = `interface Store { void save(); } @Component ${store("A")}
      @RestController @ConditionalOnProperty("admin") ${route("Admin")} @RestController ${route("Api")}`;
    const result = await analyzeService({ imports: SPRING, code }, { ADMIN: "false" });
    expect(result.entryPoints.map(({ name }) => name)).toEqual(["POST /Api"]);
    expect(reached(result)).toEqual(["app GET /A"]);
  });

  it("follows each where only a default chooses", async () => {
    expect(reached(await analyzeService(service("@OnA")))).toEqual(["app GET /A", "app GET /B"]);
  });

  it("reads the file of settings that the deployment names", async () => {
    const files = { "deploy/large.properties": "store.type=a" };
    const result = await analyzeService(service("@OnA", files), { SETTINGS: "/etc/app/large.properties" });
    expect(reached(result)).toEqual(["app GET /A"]);
  });
});
