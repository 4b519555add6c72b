import type { Cases } from "../cases";
import { consumers } from "../consumers";
import { csharp, deployment, go, java, javascript, python, service, type Files } from "../programs";
import { INSERT } from "../statements";

const withVolume = (files: Files): Files => ({
  ...files,
  "compose.yaml": `services:\n  shop: { build: ./shop«¦, volumes: ["./data:/app/data"]» }\n`,
});

export const cases: Cases[] = [
  {
    check: "unbacked-store",
    decides: { facts: { storage: { durability: "ephemeral" } } },
    situations: {
      "an emptyDir": deployment("db", {
        image: "postgres:16",
        container: "volumeMounts: [{ name: data, mountPath: /var/lib/postgresql/data }]",
        pod: "volumes: [{ name: data, «emptyDir: {}¦persistentVolumeClaim: { claimName: data }» }]",
      }),
      "a compose store with only a seed script": {
        "compose.yaml": `services:\n  db: { image: mongo:8, volumes: ["./seed:/docker-entrypoint-initdb.d"«¦, "./data:/data/db"»] }\n`,
      },
      "an Aspire container": {
        "Host/Host.csproj": `<Project Sdk="Microsoft.NET.Sdk"><Sdk Name="Aspire.AppHost.Sdk" Version="9.0.0" /></Project>`,
        "Host/Program.cs": `var builder = DistributedApplication.CreateBuilder(args);
builder.AddDockerComposeEnvironment("production");
builder.AddPostgres("db")«¦.WithDataVolume()»;
builder.Build().Run();`,
      },
    },
  },
  {
    check: "memory-state",
    decides: { facts: { kind: "memory-state" } },
    situations: {
      "a module's Map": javascript(`orders.set(request.body.id, request.body);«¦ await db.query("${INSERT}");»`, {
        declarations: `const orders = new Map();\napp.get("/orders/:id", (request, response) => response.json(orders.get(request.params.id)));`,
      }),
      "express-session's default store": javascript("request.session.cart = request.body;", {
        imports: `import session from "express-session";`,
        declarations: "app.use(session({ secret, resave: false«¦, store» }));",
      }),
      "a Go package's map": go(`orders[r.FormValue("id")] = r.FormValue("item")«¦; db.Exec("${INSERT}")»`, {
        declarations: `var orders = map[string]string{}\nfunc show(w http.ResponseWriter, r *http.Request) { w.Write([]byte(orders[r.PathValue("id")])) }`,
        startup: `http.HandleFunc("GET /orders/{id}", show)`,
      }),
      "a Python module's dict": python(`orders[request.json["id"]] = request.json«¦\ndb.execute("${INSERT}")»`, {
        declarations: `orders = {}\n@app.get("/orders/<id>")\ndef show(id):\n    return orders[id]`,
      }),
      "a controller's field": java(`orders.put(id, "new");«¦ db.update("${INSERT}");»`, {
        declarations: `private final Map<String, String> orders = Collections.synchronizedMap(new HashMap<>());
        @GetMapping("/orders/{id}") public String show(@PathVariable String id) { return orders.get(id); }`,
      }),
      "a map of orders, but not of those in progress": java(
        `orders.put(id, "new");\npack(id);\n«¦orders.remove(id);»`,
        {
          declarations: `private final Map<String, String> orders = new HashMap<>();
        @GetMapping("/orders/{id}") public String show(@PathVariable String id) { return orders.get(id); }`,
        },
      ),
      "a dictionary, but not beside a save to SQLite": csharp("", {
        imports: "using Microsoft.EntityFrameworkCore;",
        services: "builder.Services.AddSingleton<Orders>();",
        startup: `app.MapGet("/orders/{id}", (string id, Orders orders) => orders.Find(id));
        app.MapPut("/orders/{id}", (string id, Orders orders, Shop shop) => { orders.Keep(id); «¦shop.SaveChanges();» });`,
        declarations: `class Orders {
          readonly Dictionary<string, string> all = new();
          public void Keep(string id) { all[id] = id; }
          public string Find(string id) => all[id];
        }
        class Shop : DbContext {
          protected override void OnConfiguring(DbContextOptionsBuilder options) => options.UseSqlite("Data Source=shop.db");
        }`,
      }),
      "a singleton's dictionary": csharp("", {
        services: "builder.Services.AddSingleton<IOrders, Orders>();",
        startup: `app.MapPut("/orders/{id}", (string id, IOrders orders) => { orders.Save(id);«¦ db.Execute("${INSERT}");» });
app.MapGet("/orders/{id}", (string id, IOrders orders) => orders.Find(id));`,
        declarations: `interface IOrders { void Save(string id); string Find(string id); }
class Orders : IOrders {
  private readonly ConcurrentDictionary<string, string> _orders = new();
  public void Save(string id) { _orders[id] = "new"; }
  public string Find(string id) => _orders[id];
}`,
      }),
    },
  },
  {
    check: "file-in-container",
    decides: { node: "shop" },
    situations: {
      "sqlite3 in Python": withVolume(
        service({
          "requirements.txt": "flask\n",
          "app.py": `import sqlite3
from flask import Flask
app = Flask(__name__)
@app.post("/orders")
def place():
    sqlite3.connect("data/shop.db").execute("${INSERT}")`,
        }),
      ),
    },
  },
  {
    check: "transient-queue",
    decides: { node: "queue" },
    situations: {
      assertQueue: consumers.javascript(`await channel.assertQueue("receipts", { durable: «false¦true» });`),
      "QueueDeclare in Go": consumers.go(`channel.QueueDeclare("receipts", «false¦true», false, false, false, nil)`),
      "pika's default": consumers.python(`channel.queue_declare(queue="receipts"«¦, durable=True»)`),
      "queueDeclare in Java": consumers.java(`channel.queueDeclare("receipts", false, «false¦true», false, null);`),
      "QueueDeclare in C#": consumers.csharp(
        `channel.QueueDeclare(queue: "receipts", durable: «false¦true», exclusive: false);`,
      ),
    },
  },
];
