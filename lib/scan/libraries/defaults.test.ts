import { describe, expect, test } from "vitest";
import { analyzeApp, summarize } from "../link/testing/snippets";
import { analyzeService } from "./jvm/testing/services";

/** Each call without its operation: `smtp timeout=none tries=1`. */
function limitsIn(result: Parameters<typeof summarize>[0]): string {
  return summarize(result)
    .map((line) => line.replace(/ .* timeout=/, " timeout="))
    .join("; ");
}

describe("Node", () => {
  test.each([
    ["stripe@12.1.0", `new C(key).charges.create({})`, "stripe timeout=80000 tries=1"],
    ["stripe@14.0.0", `new C(key).charges.create({})`, "stripe timeout=80000 tries=2"],
    ["stripe@18.0.0", `new C(key).charges.create({})`, "stripe timeout=80000 tries=3"],
    ["@clickhouse/client@0.2.0", `C.createClient({}).insert({})`, "clickhouse timeout=300000 tries=1"],
    ["@clickhouse/client@1.4.0", `C.createClient({}).insert({})`, "clickhouse timeout=30000 tries=1"],
    ["@clickhouse/client@*", `C.createClient({}).insert({})`, "clickhouse timeout=set tries=1"],
    ["@elastic/elasticsearch@8.1.0", `new C.Client({}).search({})`, "elasticsearch timeout=30000 tries=4"],
    ["@elastic/elasticsearch@9.1.0", `new C.Client({}).search({})`, "elasticsearch timeout=none tries=4"],
    ["@elastic/elasticsearch@*", `new C.Client({}).search({})`, "elasticsearch timeout=? tries=4"],
    [
      "@slack/web-api@7.0.0",
      `new C.WebClient(token, { retryConfig: { retries: 3 } }).chat.postMessage({})`,
      "slack timeout=none tries=4",
    ],
    ["@aws-sdk/lib-storage@3.900.0", `new C.Upload({ client }).done()`, "s3 timeout=none tries=3"],
    [
      "@google-cloud/storage@7.0.0",
      `new C.Storage().bucket("a").upload(f)`,
      "google-cloud-storage timeout=60000 tries=1",
    ],
    ["ldapts@8.0.0", `new C.Client({ url, timeout: 500 }).bind(name)`, "ldap timeout=500 tries=1"],
    ["openid-client@5.7.0", `C.Issuer.discover("http://stock")`, "stock timeout=3500 tries=1"],
    ["kysely@0.28.0", `new C.Kysely({ host: "db" }).selectFrom("orders").execute()`, "db timeout=none tries=1"],
    [
      "knex@3.0.0",
      `C({ client: "pg", connection: { host: "db", statement_timeout: 500 } }).select()`,
      "db timeout=none tries=1",
    ],
  ])("%s: %s", async (pin, code, expected) => {
    const [name = "", version] = pin.split(/(?!^)@/);
    const files = {
      "package.json": JSON.stringify({ dependencies: { [name]: version } }),
      "index.js": `const C = require("${name}");\n${code}`,
    };
    expect(limitsIn(await analyzeApp(files))).toBe(expected);
  });
});

describe("Python", () => {
  const mail = "from django.core.mail import EmailMessage\nEmailMessage(subject).send()";

  test.each([
    [mail, "", "smtp timeout=none tries=1"],
    [mail, "EMAIL_TIMEOUT = 30", "smtp timeout=30000 tries=1"],
    [mail, `if debugging():\n  EMAIL_BACKEND = "django.core.mail.backends.console.B"`, "smtp timeout=none tries=1"],
    [mail, `EMAIL_BACKEND = "django.core.mail.backends.console.B"`, ""],
    [mail, `EMAIL_BACKEND = "anymail.backends.mailgun.B"`, "smtp timeout=? tries=?"],
    [
      "import django\nfrom trees import Node\nclass Shelf(Node):\n  pass\nShelf.objects.get(pk=1)",
      `DATABASES = {"default": {"HOST": "db"}}`,
      "db timeout=none tries=1",
    ],
    ["import imap_tools\ndef enter(box: imap_tools.MailBox):\n  box.login(a, b)", "", "imap timeout=none tries=1"],
    ["import ldap3\nldap3.Connection(server, receive_timeout=2).search(a)", "", "ldap timeout=2000 tries=1"],
    ["import feedparser\nfeedparser.parse(url)", "", "null timeout=none tries=1"],
    [
      "import feedparser, requests\nfeedparser.parse(requests.get(url, timeout=1).text)",
      "",
      "null timeout=1000 tries=1",
    ],
    [
      `import tika_client\nstack.enter_context(tika_client.TikaClient("http://stock")).tika.as_text.from_file(f)`,
      "",
      "stock timeout=30000 tries=1",
    ],
  ])("%s\n%s", async (code, settings, expected) => {
    expect(limitsIn(await analyzeApp({ "main.py": code, "settings.py": settings }))).toBe(expected);
  });
});

describe("Go", () => {
  const get = `c.NewClient(&c.Options{Addr: "cache:6379"}).Get(ctx, "a")`;

  test.each([
    ["github.com/redis/go-redis/v9 v9.7.0", get, "cache timeout=3000 tries=4"],
    ["github.com/redis/go-redis/v9 v9.22.0", get, "cache timeout=5000 tries=4"],
    [
      "github.com/go-ldap/ldap/v3 v3.4.0",
      `conn, _ := c.DialURL(url); conn.Bind(a, b)`,
      "ldap timeout=60000 tries=1; ldap timeout=none tries=1",
    ],
    [
      "xorm.io/xorm v1.3.0",
      `e, _ := c.NewEngine("postgres", "postgres://db/a"); e.ID(1).Get(a)`,
      "db timeout=none tries=1",
    ],
    [
      "net/http v1.0.0",
      `client := &c.Client{Transport: &c.Transport{DialContext: (&net.Dialer{Timeout: 5}).DialContext}}; client.Get(url)`,
      "null timeout=none tries=1",
    ],
    ["golang.org/x/oauth2 v0.20.0", `config := &c.Config{}; config.Exchange(ctx, code)`, "null timeout=none tries=1"],
    [
      "golang.org/x/oauth2 v0.21.0",
      `config := &c.Config{Endpoint: c.Endpoint{TokenURL: "http://stock/t"}}; config.Exchange(ctx, code); config.Client(ctx, token).Get(path() + "/me")`,
      "stock timeout=none tries=1; null timeout=none tries=1",
    ],
    ["gopkg.in/mail.v2 v2.3.1", `c.NewDialer(host, 25, a, b).DialAndSend(letter)`, "smtp timeout=10000 tries=1"],
    ["github.com/minio/minio-go/v7 v7.0.0", `s, _ := c.New(host, nil); s.PutObject(ctx)`, "s3 timeout=60000 tries=10"],
  ])("%s", async (required, code, expected) => {
    const files = {
      "go.mod": `module acme.test/app\nrequire ${required}`,
      "main.go": `package main\nimport c "${required.split(" ")[0]}"\nfunc main() { ${code} }`,
    };
    expect(limitsIn(await analyzeApp(files))).toBe(expected);
  });
});

describe("Java", () => {
  test.each([
    [
      "os.mail.javamail.JavaMailSenderImpl",
      `var sender = new JavaMailSenderImpl(); sender.getJavaMailProperties().put("mail.smtp.timeout", 500); sender.send(a);`,
      "smtp timeout=500 tries=1",
    ],
    [
      "com.amazonaws.services.sqs.*",
      "AmazonSQSClientBuilder.standard().build().sendMessage(a);",
      "sqs timeout=50000 tries=4",
    ],
    [
      "javax.naming.directory.*",
      `var env = new Hashtable(); env.put("com.sun.jndi.ldap.read.timeout", "500"); new InitialDirContext(env).search(a);`,
      "ldap timeout=500 tries=1; ldap timeout=500 tries=1",
    ],
    ["jakarta.jms.MessageProducer", "((MessageProducer) find()).send(a);", "jms timeout=none tries=1"],
    ["org.jdbi.v3.core.Jdbi", `Jdbi.create(a).open().createQuery("select 1").list();`, "null timeout=none tries=1"],
  ])("%s", async (imports, code, expected) => {
    expect(
      limitsIn(
        await analyzeService({
          imports,

          code: `class Work { void run() { ${code} } }`,
        }),
      ),
    ).toBe(expected);
  });
});

describe(".NET", () => {
  test.each([
    ["Stripe", "SubscriptionService", "CreateAsync(a)", "stripe timeout=80000 tries=3"],
    ["SendGrid", "ISendGridClient", "SendEmailAsync(a)", "sendgrid timeout=100000 tries=1"],
    ["Amazon.SimpleEmailV2", "IAmazonSimpleEmailServiceV2", "SendEmailAsync(a)", "ses timeout=100000 tries=some"],
    [
      "Azure.Storage.Blobs",
      "BlobContainerClient",
      `GetBlobClient("a.json").Upload(a); client.GetBlobClient("b.json").Upload(b)`,
      "azure-storage timeout=100000 tries=6; azure-storage timeout=100000 tries=6",
    ],
    ["System.Net", "WebClient", "DownloadStringTaskAsync(a)", "null timeout=? tries=1"],
    ["NHibernate", "ISession", "Flush()", "null timeout=30000 tries=1"],
  ])("%s", async (namespace, type, call, expected) => {
    const files = {
      "App.csproj": '<Project Sdk="Microsoft.NET.Sdk.Web"></Project>',
      "Work.cs": `using ${namespace};\nclass Work { ${type} client; void Run() { client.${call}; } }`,
    };
    expect(limitsIn(await analyzeApp(files))).toBe(expected);
  });
});

describe("Ruby", () => {
  const get = `Redis.new(url: "redis://cache").get("a")`;

  test.each([
    [`"redis", "~> 4.8"`, get, "cache timeout=5000 tries=2"],
    [`"redis", "~> 5.0"`, get, "cache timeout=1000 tries=2"],
    [`"aws-sdk-s3"`, "Aws::S3::Client.new(http_read_timeout: 5).put_object(a)", "s3 timeout=5000 tries=4"],
    [`"http"`, `HTTP.post("http://stock/a")`, "stock timeout=none tries=1"],
    [`"rails"`, "OrderMailer.receipt(a).deliver_now", "smtp timeout=set tries=1"],
    [
      `"rails"`,
      `Rails.application.config.cache_store = :redis_cache_store, { url: "redis://cache" }\nRails.cache.read("a")`,
      "cache timeout=set tries=2",
    ],
    [`"rails"`, `Rails.cache.read("a")`, ""],
  ])("%s: %s", async (gem, code, expected) => {
    expect(limitsIn(await analyzeApp({ Gemfile: `gem ${gem}`, "app.rb": code }))).toBe(expected);
  });
});
