/**
 * One small service, `shop`, in each language. It serves POST /orders, and has the clients `db` and `cache`.
 * A fixture gives the route's body, and may add declarations, start-up code and imports.
 */
export type Files = Record<string, string>;

interface Parts {
  imports?: string;
  declarations?: string;
  startup?: string;
  /** In C#, what is registered before the application is built. */
  services?: string;
  /** In Java, further lines of `application.properties`, and in Ruby of the application's configuration. */
  settings?: string;
  /** In Java, the methods of the bean `work`. Spring applies an annotation only to calls from another bean. */
  bean?: string;
  /** In Java, the version of Spring Boot. */
  version?: string;
}

const COMPOSE = `services:
  shop: { build: ./shop, ports: ["8080:8080"] }
  payments: { image: acme/payments }
  shipping: { image: acme/shipping }
  db: { image: postgres:16, volumes: ["./db:/var/lib/postgresql/data"] }
  cache: { image: redis:7, volumes: ["./cache:/data"] }
  documents: { image: mongo:8, volumes: ["./documents:/data/db"] }
  events: { image: apache/kafka, volumes: ["./events:/var/lib/kafka/data"] }
  queue: { image: rabbitmq:4, volumes: ["./queue:/var/lib/rabbitmq"] }
`;

export function service(files: Files): Files {
  const placed = Object.entries(files).map(([path, text]) => [`shop/${path}`, text]);
  return { "compose.yaml": COMPOSE, "shop/Dockerfile": "FROM scratch\n", ...Object.fromEntries(placed) };
}

export function javascript(handler: string, { imports = "", declarations = "", startup = "" }: Parts = {}): Files {
  return service({
    "package.json": `{ "name": "shop", "type": "module" }`,
    "server.js": `import express from "express";
import pg from "pg";
import Redis from "ioredis";
${imports}
const app = express();
const db = new pg.Pool({ connectionString: "postgres://db/shop" }); db.on("error", console.error);
const cache = new Redis("redis://cache:6379");
${declarations}
app.post("/orders", async (request, response) => {
  ${handler}
  response.end();
});
const server = app.listen(8080);
${startup}
`,
  });
}

export function go(handler: string, { imports = "", declarations = "", startup = "" }: Parts = {}): Files {
  return service({
    "go.mod": "module example.com/shop\n",
    "main.go": `package main
import (
  "context"
  "database/sql"
  "log"
  "net/http"
  "time"
  _ "github.com/lib/pq"
  "github.com/redis/go-redis/v9"
  ${imports}
)
var db, _ = sql.Open("postgres", "postgres://db/shop")
var cache = redis.NewClient(&redis.Options{Addr: "cache:6379"})
${declarations}
func placeOrder(w http.ResponseWriter, r *http.Request) {
  ${handler}
}
func main() {
  ${startup}
  http.HandleFunc("POST /orders", placeOrder)
  (&http.Server{Addr: ":8080", ReadTimeout: time.Minute}).ListenAndServe()
}
`,
  });
}

/** The handler's lines are written with no indentation. */
export function python(handler: string, { imports = "", declarations = "", startup = "" }: Parts = {}): Files {
  // Connecting as the module loads is a weakness of its own, so only the programs that need it do so.
  const usesDatabase = /\bdb\./.test(handler + declarations + startup);
  return service({
    "requirements.txt": "flask\nrequests\nredis\npsycopg\n",
    "app.py": `import logging, random, time
import psycopg, redis, requests
from flask import Flask, request
${imports}
app = Flask(__name__)
${usesDatabase ? `db = psycopg.connect("postgresql://db/shop")` : ""}
cache = redis.Redis(host="cache")
${declarations}
@app.post("/orders")
def place_order():
${handler.replace(/^/gm, "    ")}
    return "done"
${startup}
`,
  });
}

export function java(handler: string, parts: Parts = {}): Files {
  const { imports = "", declarations = "", settings = "", bean = "", version = "3.4.0" } = parts;
  return service({
    "pom.xml": `<project><artifactId>shop</artifactId>
<parent><groupId>org.springframework.boot</groupId><artifactId>spring-boot-starter-parent</artifactId><version>${version}</version></parent>
<dependencies>
<dependency><groupId>org.springframework.boot</groupId><artifactId>spring-boot-starter-web</artifactId></dependency>
</dependencies></project>`,
    "src/main/resources/application.properties": `spring.datasource.url=jdbc:postgresql://db/shop
spring.data.redis.host=cache
spring.rabbitmq.host=queue
spring.kafka.bootstrap-servers=events:9092
${settings}
`,
    "src/main/java/shop/Orders.java": `package shop;
import java.time.Duration;
import java.util.*;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.http.ResponseEntity;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.web.bind.annotation.*;
import org.springframework.web.client.RestTemplate;
${imports}
@RestController @EnableRetry
public class Orders {
  @Autowired JdbcTemplate db;
  @Autowired StringRedisTemplate cache;
  @Autowired Work work;
  RestTemplate http = new RestTemplate();
  ${declarations}
  @PostMapping("/orders")
  public ResponseEntity<String> placeOrder(@RequestParam String id) throws Exception {
    ${handler}
    return ResponseEntity.ok("done");
  }
}
@org.springframework.stereotype.Service
class Work {
  @Autowired JdbcTemplate db;
  RestTemplate http = new RestTemplate();
  ${bean}
}
`,
  });
}

export function csharp(handler: string, parts: Parts = {}): Files {
  const { imports = "", declarations = "", startup = "", services = "" } = parts;
  return service({
    "Shop.csproj": `<Project Sdk="Microsoft.NET.Sdk.Web"></Project>`,
    "Program.cs": `using Dapper;
using Npgsql;
using StackExchange.Redis;
${imports}
var builder = WebApplication.CreateBuilder(args);
${services}
var app = builder.Build();
var http = new HttpClient();
var db = new NpgsqlConnection("Host=db;Database=shop");
var cache = ConnectionMultiplexer.Connect("cache:6379").GetDatabase();
${startup}
app.MapPost("/orders", async (string id) => {
  ${handler}
  return Results.Ok();
});
app.Run();
${declarations}
`,
  });
}

/** A Rails application with the models `Order` and `Line`. */
export function ruby(handler: string, { declarations = "", startup = "", settings = "" }: Parts = {}): Files {
  return service({
    Gemfile: `gem "rails"\ngem "pg"\ngem "redis"\n`,
    "config/application.rb": `module Shop\nclass Application < Rails::Application\n${settings}\nend\nend`,
    "config/database.yml": "production: { adapter: postgresql, host: db }\n",
    "config/routes.rb": `Rails.application.routes.draw do\npost "/orders", to: "orders#create"\nend`,
    "config/initializers/shop.rb": `CACHE = Redis.new(host: "cache")\n${startup}`,
    "app/models/order.rb": "class Order < ActiveRecord::Base\nhas_many :lines\nend",
    "app/models/line.rb": "class Line < ActiveRecord::Base\nend",
    "app/controllers/orders_controller.rb": `${declarations}
class OrdersController < ActionController::Base
  def create
    ${handler}
    head :ok
  end
end
`,
  });
}

/** A Kubernetes Deployment. `container` and `pod` are further entries of its container and of its pod's spec. */
export function deployment(name: string, { image = name, replicas = "2", container = "", pod = "" }): Files {
  return {
    [`k8s/${name}.yaml`]: `apiVersion: apps/v1
kind: Deployment
metadata: { name: ${name} }
spec:
  replicas: ${replicas}
  template:
    metadata: { labels: { app: ${name} } }
    spec:
      containers:
        - name: ${name}
          image: ${image}
          ${container}
      ${pod}
`,
  };
}
