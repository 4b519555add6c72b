import type { Cases } from "../cases";
import { csharp, go, java, javascript, python, ruby, service } from "../programs";
import { SHIP } from "../statements";

export const cases: Cases[] = [
  {
    check: "long-wait",
    decides: { dependency: "shipping" },
    situations: {
      fetch: javascript(`await fetch("${SHIP}"«¦, { signal: AbortSignal.timeout(2000) }»);`),
      "axios with then": javascript(`shipping.get("/shipments").then(({ data }) => response.json(data));`, {
        imports: `import axios from "axios";`,
        declarations: `const shipping = axios.create({ baseURL: "http://shipping"«¦, timeout: 2000» });`,
      }),
      "request with a callback": javascript(
        `call({ url: "${SHIP}"«¦, timeout: 2000» }, (error, reply, body) => response.send(body));`,
        {
          imports: `import call from "request";`,
        },
      ),
      "http.Client": go(`client.Get("${SHIP}")`, {
        declarations: "var client = &http.Client{«¦Timeout: 2 * time.Second»}",
      }),
      requests: python(`requests.get("${SHIP}"«¦, timeout=2»)`),
      RestTemplate: java(
        `new RestTemplateBuilder()«¦.setReadTimeout(Duration.ofSeconds(2))».build().getForObject("${SHIP}", String.class);`,
        {
          imports: "import org.springframework.boot.web.client.RestTemplateBuilder;",
        },
      ),
      "a WebClient that blocks": java(
        `WebClient.create().get().uri("${SHIP}").retrieve().bodyToMono(String.class)«¦.timeout(Duration.ofSeconds(2))».block();`,
        {
          imports: "import org.springframework.web.reactive.function.client.WebClient;",
        },
      ),
    },
  },
  {
    check: "long-wait",
    decides: { dependency: "shipping", facts: { limit: 100_000 } },
    situations: {
      "HttpClient's default": csharp(`await http.GetAsync("${SHIP}");`, {
        startup: "«¦http.Timeout = TimeSpan.FromSeconds(2);»",
      }),
    },
  },
  {
    check: "long-wait",
    decides: { dependency: "shipping", severity: "low" },
    situations: {
      "a goroutine": go(`go client.Get("${SHIP}")`, {
        declarations: "var client = &http.Client{«¦Timeout: 2 * time.Second»}",
      }),
    },
  },
  {
    check: "long-wait",
    decides: { dependency: "shipping", severity: "medium", facts: { limit: 60_000 } },
    situations: {
      "Faraday's default": ruby(`Faraday.new(«¦request: { timeout: 5 }»).get("${SHIP}")`),
      "a default of a minute in a request, but not in a job": ruby("Ship.«new.perform¦perform_async»", {
        declarations: `class Ship\ninclude Sidekiq::Job\ndef perform = Faraday.get("${SHIP}")\nend`,
      }),
    },
  },
  {
    check: "long-wait",
    decides: { dependency: "shipping" },
    situations: {
      "a helper that settles with its promise or a timer": javascript(`await «¦within(»fetch("${SHIP}")«¦, 500)»;`, {
        declarations: `const within = (work, limit) => new Promise((resolve, reject) => {
          setTimeout(() => reject(new Error("late")), limit);
          work.then(resolve, reject);
        });`,
      }),
      WaitAsync: csharp(`await http.GetAsync("${SHIP}")«¦.WaitAsync(TimeSpan.FromSeconds(2))»;`),
    },
  },
  {
    check: "slow-clients",
    decides: { node: "shop", severity: "low" },
    situations: {
      "Go's default server": service({
        "go.mod": "module example.com/shop\n",
        "main.go": `package main
import ("net/http"; "time")
func main() {
  http.HandleFunc("GET /orders", func(http.ResponseWriter, *http.Request) { (&http.Client{Timeout: time.Second}).Get("${SHIP}") })
  «http.ListenAndServe(":8080", nil)¦server := &http.Server{Addr: ":8080"}
  server.ReadHeaderTimeout = time.Second
  server.ListenAndServe()»
}`,
      }),
    },
  },
];
