import { expect, test } from "vitest";
import { analyzeGo, summarize } from "../../link/testing/snippets";

test.each([
  [
    "net/http's default client",
    "net/http",
    `r, _ := http.Get("http://stock/items"); r.Header.Get("Date")`,
    ["stock GET /items timeout=none tries=1"],
  ],
  [
    "net/http with a request's context",
    "net/http",
    `c, _ := context.WithTimeout(ctx, 2*time.Second); r, _ := http.NewRequestWithContext(c, http.MethodPost, "http://stock/items", nil); (&http.Client{}).Do(r)`,
    ["stock POST /items timeout=2000 tries=1"],
  ],
  [
    "resty",
    "github.com/go-resty/resty/v2",
    `c := resty.New(); c.SetBaseURL("http://stock").SetTimeout(time.Second).SetRetryCount(2); c.R().Get("/items")`,
    ["stock GET /items timeout=1000 tries=3"],
  ],
  [
    "go-retryablehttp",
    "github.com/hashicorp/go-retryablehttp",
    `c := retryablehttp.NewClient(); c.RetryMax = 1; c.HTTPClient.Timeout = time.Minute; c.Get("http://stock/items")`,
    ["stock GET /items timeout=60000 tries=2"],
  ],
  [
    "database/sql",
    "database/sql",
    `db, _ := sql.Open("postgres", "host=db user=shop"); db.ExecContext(ctx, "UPDATE orders SET paid = true")`,
    ["db UPDATE orders timeout=none tries=1"],
  ],
  [
    "database/sql on SQLite, which is no dependency",
    "database/sql",
    `db, _ := sql.Open("sqlite3", "shop.db"); db.Query("SELECT 1")`,
    [],
  ],
  [
    "pgx, whose connecting context bounds no query",
    "github.com/jackc/pgx/v5",
    `c, _ := context.WithTimeout(ctx, time.Second); db, _ := pgx.Connect(c, "postgres://db"); db.Query(ctx, "SELECT * FROM orders")`,
    ["db Connect timeout=1000 tries=1", "db SELECT orders timeout=none tries=1"],
  ],
  [
    "GORM",
    "gorm.io/gorm gorm.io/driver/postgres",
    `db, _ := gorm.Open(postgres.Open("postgres://db")); c, _ := context.WithTimeout(ctx, time.Second); db.WithContext(c).Create(nil)`,
    ["db Open timeout=none tries=1", "db Create timeout=1000 tries=1"],
  ],
  [
    "the MongoDB driver",
    "go.mongodb.org/mongo-driver/mongo go.mongodb.org/mongo-driver/mongo/options",
    `c, _ := mongo.Connect(ctx, options.Client().ApplyURI("mongodb://mongo")); c.Database("shop").Collection("orders").Find(ctx, nil, options.Find())`,
    ["mongo Find orders timeout=none tries=2"],
  ],
  [
    "mgo",
    "gopkg.in/mgo.v2",
    `s, _ := mgo.Dial("mongo:27017"); s.DB("").C("users").Insert(nil)`,
    ["mongo Dial timeout=60000 tries=1", "mongo Insert users timeout=60000 tries=1"],
  ],
  [
    "go-redis",
    "github.com/redis/go-redis/v9",
    `redis.NewClient(&redis.Options{Addr: "cache:6379", MaxRetries: -1}).Get(ctx, "key").Scan(nil)`,
    ["cache Get timeout=set tries=1"],
  ],
  [
    "redigo",
    "github.com/gomodule/redigo/redis",
    `c, _ := redis.Dial("tcp", "cache:6379"); c.Do("GET", "key")`,
    ["cache Dial timeout=30000 tries=1", "cache Do GET timeout=none tries=1"],
  ],
  [
    "amqp091-go",
    "github.com/rabbitmq/amqp091-go",
    `c, _ := amqp091.Dial("amqp://queue"); ch, _ := c.Channel(); ch.Publish("", "orders", false, false, nil)`,
    ["queue Dial timeout=30000 tries=1", "queue Publish orders timeout=none tries=1"],
  ],
  [
    "sarama",
    "github.com/IBM/sarama",
    `c := sarama.NewConfig(); c.Producer.Retry.Max = 0; p, _ := sarama.NewSyncProducer([]string{"kafka:9092"}, c); p.SendMessage(&sarama.ProducerMessage{Topic: "orders"})`,
    ["kafka NewSyncProducer timeout=30000 tries=1", "kafka SendMessage orders timeout=30000 tries=1"],
  ],
  [
    "kafka-go, whose limit is for writes",
    "github.com/segmentio/kafka-go",
    `(&kafka.Writer{Addr: kafka.TCP("kafka:9092"), Topic: "orders"}).WriteMessages(ctx); kafka.NewReader(kafka.ReaderConfig{Topic: "paid"}).ReadMessage(ctx)`,
    ["kafka WriteMessages orders timeout=10000 tries=10", "kafka ReadMessage paid timeout=none tries=1"],
  ],
  [
    "nats.go",
    "github.com/nats-io/nats.go",
    `c, _ := nats.Connect("nats://bus"); c.Request("price", nil, time.Second)`,
    ["bus Connect timeout=2000 tries=1", "bus Request price timeout=1000 tries=1"],
  ],
  [
    "Cosmos DB",
    "github.com/Azure/azure-sdk-for-go/sdk/data/azcosmos",
    `c, _ := azcosmos.NewClient("", nil, nil); o, _ := c.NewContainer("", ""); o.CreateItem(ctx)`,
    ["cosmosdb CreateItem timeout=none tries=4"],
  ],
  [
    "SQS",
    "github.com/aws/aws-sdk-go-v2/service/sqs",
    `sqs.NewFromConfig(nil).SendMessage(ctx, nil)`,
    ["sqs SendMessage timeout=none tries=3"],
  ],
  [
    "retry-go",
    "net/http github.com/avast/retry-go/v4",
    `retry.Do(func() error { _, err := http.Get("http://stock/items"); return err }, retry.Attempts(3))`,
    ["stock GET /items timeout=none tries=3"],
  ],
  [
    "backoff",
    "net/http github.com/cenkalti/backoff/v4",
    `backoff.Retry(func() error { _, err := http.Get("http://stock/items"); return err }, backoff.WithMaxRetries(backoff.NewExponentialBackOff(), 4))`,
    ["stock GET /items timeout=none tries=5"],
  ],
  [
    "backoff with no limit on its time",
    "net/http github.com/cenkalti/backoff/v4",
    `pauses := backoff.NewExponentialBackOff(); pauses.MaxElapsedTime = 0
     backoff.Retry(func() error { _, err := http.Get("http://stock/items"); return err }, pauses)`,
    ["stock GET /items timeout=none tries=unbounded"],
  ],
])("%s", async (_, imports, body, expected) => {
  const analysis = await analyzeGo(`context time ${imports}`, `func main() { ctx := context.Background(); ${body} }`);
  expect(summarize(analysis)).toEqual(expected);
});

test("gobreaker is cited as the call's breaker", async () => {
  const source = `func main() {
    breaker := gobreaker.NewCircuitBreaker(gobreaker.Settings{})
    breaker.Execute(func() (any, error) { return http.Get("http://stock") })
  }`;
  const { calls } = await analyzeGo("net/http github.com/sony/gobreaker", source);
  expect(calls[0].breaker).toEqual({ file: "app/main.go", line: 6 });
});
