import { expect, test } from "vitest";
import { analyzeGo, entryPointsIn, summarize } from "../../link/testing/snippets";

const SQL = `var db, _ = sql.Open("postgres", "postgres://db/shop")`;

test("a method of the second of several embedded interfaces is followed", async () => {
  const scan = await analyzeGo(
    "net/http",
    `type Stock interface { Reserve() }
     type Payments interface { Charge() }
     type stock struct{}
     func (stock) Reserve() { http.Get("http://stock") }
     type payments struct{}
     func (payments) Charge() { http.Get("http://payments") }
     type Shop struct { Stock; Payments }
     func main() {
       shop := &Shop{Stock: &stock{}, Payments: &payments{}}
       http.HandleFunc("/pay", func(w http.ResponseWriter, r *http.Request) { shop.Charge() })
     }`,
  );
  expect(entryPointsIn(scan)).toEqual(["route * /pay: payments"]);
});

test.each([
  [
    "a generic function of one argument",
    "net/http",
    `func Load[T any](url string) { http.Get(url) }
     func main() { http.HandleFunc("/a", func(w http.ResponseWriter, r *http.Request) { Load[int]("http://stock") }) }`,
    "route * /a: stock",
  ],
  [
    "a gin route with no leading slash",
    "net/http github.com/gin-gonic/gin",
    `func main() { gin.Default().Group("/v1").POST("orders", func(c *gin.Context) { http.Get("http://stock") }) }`,
    "route POST /v1/orders: stock",
  ],
  [
    "chi's inline middleware",
    "net/http github.com/go-chi/chi/v5",
    `func auth(next http.Handler) http.Handler { return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { http.Get("http://payments") }) }
     func main() {
       chi.NewRouter().Route("/api", func(r chi.Router) { r.With(auth).Get("/a", func(w http.ResponseWriter, r *http.Request) { http.Get("http://stock") }) })
     }`,
    "route GET /api/a: payments stock",
  ],
  [
    "a huma operation",
    "net/http github.com/danielgtaylor/huma/v2",
    `func main() { huma.Register(nil, huma.Operation{Method: http.MethodPut, Path: "/a"}, func(c any, in any) { http.Get("http://stock") }) }`,
    "route PUT /a: stock",
  ],
  [
    "an interface that comes out of a cache beside an error",
    "net/http github.com/hashicorp/golang-lru",
    `type Mailer interface { Mail() }
     type mailer struct{}
     func (mailer) Mail() { http.Get("http://stock") }
     var cache *lru.Cache
     func pick() (Mailer, error) { return cache.Get("a"), nil }
     func main() { http.HandleFunc("/a", func(w http.ResponseWriter, r *http.Request) { m, _ := pick(); m.Mail() }) }`,
    "route * /a: stock",
  ],
  [
    "the command that serves, and not a chore",
    "net/http github.com/urfave/cli/v2",
    `func serve(c *cli.Context) { http.Get("http://stock") }
     func purge(c *cli.Context) { http.Get("http://payments") }
     func main() { (&cli.App{Commands: []*cli.Command{{Name: "serve", Action: serve}, {Name: "purge", Action: purge}}}).Run(nil) }`,
    "startup start-up of serve: stock",
  ],
  [
    "a goroutine that takes its jobs from a channel",
    "net/http",
    `func work(jobs <-chan int) { for job := range jobs { http.Get("http://stock") } }
     func main() { go work(make(chan int)) }`,
    "timer work: stock",
  ],
  [
    "a loop on a ticker of any name",
    "net/http time",
    `func poll() { t := time.NewTicker(time.Minute); for { select { case <-t.C: http.Get("http://stock") } } }
     func main() { go poll() }`,
    "timer poll: stock",
  ],
  [
    "a service that is kept in a struct with no name",
    "net/http",
    `type Stock struct{}
     func (s *Stock) List() { http.Get("http://stock") }
     var Config = struct { Services struct { Stock *Stock } }{}
     func main() {
       Config.Services.Stock = &Stock{}
       http.HandleFunc("/a", func(w http.ResponseWriter, r *http.Request) { Config.Services.Stock.List() })
     }`,
    "route * /a: stock",
  ],
  [
    "a River worker",
    "net/http github.com/riverqueue/river",
    `type Restock struct { river.WorkerDefaults[int] }
     func (w *Restock) Work(c any, job any) { http.Get("http://stock") }`,
    "consumer Restock: stock",
  ],
  [
    "a Temporal activity",
    "net/http go.temporal.io/sdk/worker",
    `func Charge() { http.Get("http://payments") }
     func main() { worker.New(nil, "q", nil).RegisterActivity(Charge) }`,
    "consumer Charge: payments",
  ],
])("finds the work of %s", async (_, imports, source, entryPoint) => {
  expect(entryPointsIn(await analyzeGo(imports, source))).toEqual([entryPoint]);
});

test.each([
  [
    "a client that fx provides",
    "net/http time go.uber.org/fx",
    `func NewClient() *http.Client { return &http.Client{Timeout: time.Second} }
     func Start(client *http.Client) { client.Get("http://stock/a") }
     func main() { fx.New(fx.Provide(NewClient), fx.Invoke(Start)) }`,
    "stock GET /a timeout=1000 tries=1",
  ],
  [
    "a client whose maker was not seen, beside one that has a limit",
    "net/http time",
    `var bounded, patient = &http.Client{Timeout: time.Second}, &http.Client{}
     func Send(client *http.Client) { request, _ := http.NewRequest("GET", "http://stock/a", nil); client.Do(request) }`,
    "stock GET /a timeout=? tries=1",
  ],
  [
    "a client that Wire provides, whose generated code is not read",
    "net/http time github.com/google/wire",
    `func NewClient() *http.Client { return &http.Client{Timeout: time.Second} }
     type Stock struct { client *http.Client }
     func NewStock(client *http.Client) *Stock { return &Stock{client} }
     func (s *Stock) List() { s.client.Get("http://stock/a") }
     func build() *Stock { wire.Build(NewClient, NewStock); return &Stock{} }
     func main() { build().List() }`,
    "stock GET /a timeout=1000 tries=1",
  ],
  [
    "a client inside one from a library that is not read",
    "net/http time example.org/signing",
    `func main() {
       request, _ := http.NewRequest("GET", "http://stock/a", nil)
       signing.NewClient(http.Client{Timeout: time.Second}).Do(request)
     }`,
    "stock GET /a timeout=1000 tries=?",
  ],
  [
    "a gRPC interceptor of the service's own that starts a timer",
    "context time google.golang.org/grpc example.org/pb",
    `func limit(ctx context.Context, invoke grpc.UnaryInvoker) { ctx, _ = context.WithTimeout(ctx, time.Second); invoke(ctx) }
     func main() {
       connection, _ := grpc.NewClient("stock:80", grpc.WithUnaryInterceptor(limit))
       pb.NewStockClient(connection).List(context.Background())
     }`,
    "stock Stock.List timeout=? tries=1",
  ],
  [
    "a retrying request on a client that is not seen",
    "github.com/hashicorp/go-retryablehttp",
    `type Registry interface { Client() any }
     func Send(registry Registry) { request, _ := retryablehttp.NewRequest("GET", "http://stock/a", nil); registry.Client().Do(request) }`,
    "stock GET /a timeout=? tries=?",
  ],
  [
    "the context of an errgroup",
    "context time database/sql golang.org/x/sync/errgroup",
    `${SQL}
     func main() {
       bounded, _ := context.WithTimeout(context.Background(), time.Second)
       group, ctx := errgroup.WithContext(bounded)
       group.Go(func() error { db.ExecContext(ctx, "DELETE FROM carts"); return nil })
     }`,
    "db DELETE carts timeout=1000 tries=1",
  ],
  [
    "a deadline on the connection whose error is checked",
    "net net/smtp time",
    `func main() {
       conn, _ := net.Dial("tcp", "mail:25")
       if err := conn.SetDeadline(time.Now().Add(time.Second)); err != nil { return }
       client, _ := smtp.NewClient(conn, "mail")
       client.Data()
     }`,
    "smtp Data timeout=1000 tries=1",
  ],
  [
    "a transport that retries",
    "net/http github.com/hashicorp/go-retryablehttp",
    `func main() { client := &http.Client{Transport: &retryablehttp.RoundTripper{}}; client.Get("http://stock/a") }`,
    "stock GET /a timeout=none tries=5",
  ],
  [
    "scany on a pool",
    "github.com/jackc/pgx/v5/pgxpool github.com/georgysavva/scany/v2/pgxscan",
    `func main() { pool, _ := pgxpool.New(nil, "postgres://db/shop"); pgxscan.Select(nil, pool, nil, "SELECT id FROM carts") }`,
    "db SELECT carts timeout=none tries=1",
  ],
  [
    "rueidis",
    "github.com/redis/rueidis",
    `func main() { client, _ := rueidis.NewClient(rueidis.ClientOption{InitAddress: []string{"cache:6379"}}); client.Do(nil, nil) }`,
    "cache Do timeout=10000 tries=?",
  ],
  [
    "the Kubernetes client",
    "k8s.io/client-go/kubernetes",
    `func main() { client, _ := kubernetes.NewForConfig(nil); client.CoreV1().Pods("a").Create(nil, nil) }`,
    "kubernetes Pods.Create timeout=none tries=1",
  ],
])("reads the terms of %s", async (_, imports, source, call) => {
  expect(summarize(await analyzeGo(imports, source))).toContain(call);
});

test.each([
  ["a near caller on one path", "a4", "a4", "3"],
  ["a distant caller on one path", "a1", "a4", "1"],
  ["a distant caller on every path", "a1", "other", "3"],
])("a retry by %s", async (_, retried, direct, tries) => {
  const chain = [1, 2, 3, 4, 5].map((n) => `func a${n}() error { return a${n + 1}() }`);
  const called = retried === "a4" ? chain.slice(3) : chain;
  const scan = await analyzeGo(
    "net/http",
    `${called.join("\n")}
     func a6() error { _, err := http.Get("http://stock/a"); return err }
     func main() {
       for attempt := 0; attempt < 3; attempt++ { if err := ${retried}(); err == nil { break } }
       ${direct}()
     }`,
  );
  expect(summarize(scan)).toEqual([`stock GET /a timeout=none tries=${tries}`]);
});
