import { expect, test } from "vitest";
import { analyzeApp, analyzeGo, entryPointsIn, summarize } from "../../link/testing/snippets";

test.each([
  [
    "a copy of the default client is changed alone",
    "net/http time",
    `func A() { client := *http.DefaultClient; client.Timeout = time.Second; client.Get("http://stock") }
     func B() { http.DefaultClient.Get("http://payments") }`,
    ["stock GET timeout=1000 tries=1", "payments GET timeout=none tries=1"],
  ],
  [
    "an injected client is bounded if every client is",
    "net/http time",
    `func New() *http.Client { return &http.Client{Timeout: time.Second} }
     func A(client *http.Client) { client.Get("http://stock") }`,
    ["stock GET timeout=1000 tries=1"],
  ],
  [
    "a transport of the service's own retries",
    "net/http",
    `type again struct{ next http.RoundTripper }
     func (a *again) RoundTrip(r *http.Request) (reply *http.Response, err error) {
       for i := 0; i < 3; i++ { if reply, err = a.next.RoundTrip(r); err == nil { break } }
       return
     }
     func A() { (&http.Client{Transport: &again{}}).Get("http://stock") }`,
    ["stock GET timeout=none tries=some"],
  ],
  [
    "a zero leaves a library's default in force, and a pipeline is one call",
    "github.com/redis/go-redis/v9",
    `func A() {
       pipe := redis.NewClient(&redis.Options{Addr: "cache:6379", ReadTimeout: 0}).TxPipeline()
       pipe.HSet(ctx, "a", "b")
       pipe.Exec(ctx)
     }`,
    ["cache Exec timeout=set tries=4"],
  ],
  [
    "`new` takes a value",
    "net/http time",
    `func A() { client := new(http.Client{Timeout: time.Second}); _ = new("a"); client.Get("http://stock") }`,
    ["stock GET timeout=1000 tries=1"],
  ],
  [
    "go-git fetches, and its other methods stay on the disk",
    "github.com/go-git/go-git/v5",
    `func A() { repository, _ := git.PlainOpen("."); repository.Head(); repository.Fetch(&git.FetchOptions{}) }`,
    ["git Fetch timeout=none tries=1"],
  ],
  [
    "JetStream waits for the stream, unlike a plain publish",
    "github.com/nats-io/nats.go/jetstream",
    `func A(stream jetstream.JetStream) { stream.Publish(ctx, "orders", nil) }`,
    ["bus Publish orders timeout=5000 tries=3"],
  ],
  [
    "a package is named without its API's version",
    "cloud.google.com/go/cloudtasks/apiv2",
    `func A(client *cloudtasks.Client) { client.CreateTask(ctx, nil) }`,
    ["google-cloud-tasks CreateTask timeout=? tries=?"],
  ],
])("%s", async (_, imports, source, calls) => {
  const scan = await analyzeGo(imports, source);
  expect(summarize(scan)).toEqual(calls);
  expect(scan.gaps).toEqual([]);
});

test.each([
  ["github.com/urfave/cli/v3", `app := &cli.Command{}; app.Name = "shop"; app.Action = run; app.Run(ctx, nil)`, "run"],
  ["github.com/spf13/cobra", `root := &cobra.Command{Use: "shop", RunE: run}; root.Execute()`, "shop"],
])("the root command of %s is what the program runs", async (library, main, name) => {
  const scan = await analyzeGo(
    `net/http ${library}`,
    `func run() { http.Get("http://stock") }\nfunc main() { ${main} }`,
  );
  expect(entryPointsIn(scan)).toEqual([`startup start-up of ${name}: stock`]);
});

test("a plug-in at the end of a long registry is found by the interface that is asserted", async () => {
  const names = Array.from({ length: 10 }, (_, position) => `Idle${position}`);
  const scan = await analyzeGo(
    "net/http",
    `${names.map((name) => `type ${name} struct{}`).join("\n")}
     type Payer interface{ Pay() }
     type Card struct{}
     func (Card) Pay() { http.Get("http://payments") }
     var plugins = []any{${names.map((name) => `&${name}{}`).join(", ")}, &Card{}}
     func pay(w http.ResponseWriter, r *http.Request) {
       for _, plugin := range plugins { if payer, ok := plugin.(Payer); ok { payer.Pay() } }
     }
     func main() { http.HandleFunc("/pay", pay) }`,
  );
  expect(entryPointsIn(scan)).toEqual(["route * /pay: payments"]);
});

test("a program's ledger leaves out what only another program of its module imports", async () => {
  const { gaps } = await analyzeApp({
    "go.mod":
      "module acme.test/app\nrequire github.com/redis/go-redis/v9 v9.0.0\nrequire github.com/minio/minio-go/v7 v7.0.0",
    "main.go": `package main\nimport "github.com/minio/minio-go/v7"\nvar options minio.Options`,
  });
  expect(gaps.map(({ reason }) => reason)).toEqual(["No call was traced through github.com/minio/minio-go."]);
});

test("a bare `return` gives the named results, wherever it stands", async () => {
  const scan = await analyzeGo(
    "net/http",
    `func addresses() (all []string) { all = append(all, "http://stock"); return }
     func Notify() (err error) {
       for _, address := range addresses() {
         if _, err = http.Post(address, "", nil); err != nil { return }
       }
       return nil
     }`,
  );
  expect(scan.calls).toMatchObject([{ to: "stock", onError: { outcome: "propagated" } }]);
});
