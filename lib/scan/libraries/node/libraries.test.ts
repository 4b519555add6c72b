import { expect, test } from "vitest";
import { analyzeApp, analyzeScript, summarize } from "../../link/testing/snippets";

test.each([
  [
    "axios, with an instance's options",
    `import axios from "axios"; const api = axios.create({ baseURL: process.env.PAYMENTS_URL, timeout: 900 }); api.post("/charges", { timeout: 1 }); api({ url: "/rates" });`,
    ["payments POST /charges timeout=900 tries=1", "payments GET /rates timeout=900 tries=1"],
  ],
  [
    "axios, whose payload is not its options",
    `const axios = require("axios"); axios.post("http://payments/charges", { timeout: 1 });`,
    ["payments POST /charges timeout=none tries=1"],
  ],
  [
    "axios, with global defaults and axios-retry",
    `import axios from "axios"; import axiosRetry from "axios-retry"; axios.defaults.timeout = 700; axiosRetry(axios, { retries: 2 }); axios.get("http://stock/items"); axios.post("http://stock/items");`,
    ["stock GET /items timeout=700 tries=3", "stock POST /items timeout=700 tries=3"],
  ],
  [
    "node:http",
    `import http from "node:http"; const request = http.request({ hostname: "stock", path: "/items", method: "PUT" }); request.setTimeout(300, () => request.destroy());`,
    ["stock PUT /items timeout=300 tries=1"],
  ],
  [
    "undici",
    `import { request } from "undici"; request("http://stock/items");`,
    ["stock GET /items timeout=300000 tries=1"],
  ],
  [
    "got",
    `import got from "got"; got("http://stock/items"); got.post("http://stock/items", { timeout: { request: 50 } });`,
    ["stock GET /items timeout=none tries=3", "stock POST /items timeout=50 tries=1"],
  ],
  [
    "ky",
    `import ky from "ky"; ky.get("http://stock/items", { retry: 0 }).json();`,
    ["stock GET /items timeout=10000 tries=1"],
  ],
  [
    "superagent",
    `import agent from "superagent"; agent.get("http://stock/items").timeout(80).retry(2);`,
    ["stock GET /items timeout=80 tries=3"],
  ],
  [
    "request",
    `const request = require("request"); request({ uri: "http://stock/items", method: "POST" }, () => {});`,
    ["stock POST /items timeout=none tries=1"],
  ],
  [
    "pg, whose connect timeout bounds no query",
    `import { Pool } from "pg"; const pool = new Pool({ host: "db", connectionTimeoutMillis: 200 }); const client = await pool.connect(); client.query("insert into orders values (1)");`,
    ["db connect timeout=200 tries=1", "db INSERT orders timeout=none tries=1"],
  ],
  [
    "postgres.js",
    'import postgres from "postgres"; const sql = postgres("postgres://db/shop"); sql`select * from orders`;',
    ["db SELECT orders timeout=none tries=1"],
  ],
  [
    "mysql2",
    `import mysql from "mysql2/promise"; mysql.createPool({}).execute("delete from carts");`,
    ["mysql DELETE carts timeout=none tries=1"],
  ],
  [
    "mssql",
    `import sql from "mssql"; sql.query("select 1 from carts");`,
    ["sqlserver SELECT carts timeout=15000 tries=1"],
  ],
  [
    "Drizzle over pg",
    `import { drizzle } from "drizzle-orm/node-postgres"; import { Pool } from "pg"; drizzle(new Pool({ host: "db", query_timeout: 400 })).select().from(orders);`,
    ["db select timeout=400 tries=1"],
  ],
  [
    "Drizzle over SQLite, which is no dependency",
    `import { drizzle } from "drizzle-orm/better-sqlite3"; drizzle("shop.db").select().from(orders);`,
    [],
  ],
  [
    "Knex",
    `const knex = require("knex")({ client: "pg", connection: { host: "db" } }); knex("orders").insert({}).timeout(60);`,
    ["db insert timeout=60 tries=1"],
  ],
  [
    "Sequelize's models",
    `import { Sequelize, Model } from "sequelize"; new Sequelize("postgres://db/shop"); class Order extends Model {} Order.findAll();`,
    ["db findAll timeout=none tries=1"],
  ],
  [
    "TypeORM",
    `import { DataSource } from "typeorm"; new DataSource({ type: "postgres", host: "db" }).getRepository(Order).save({});`,
    ["db save timeout=none tries=1"],
  ],
  [
    "mongodb",
    `import { MongoClient } from "mongodb"; const orders = new MongoClient("mongodb://mongo/?socketTimeoutMS=90").db().collection("orders"); orders.find(); orders.updateMany();`,
    ["mongo find orders timeout=90 tries=2", "mongo updateMany orders timeout=90 tries=1"],
  ],
  [
    "Mongoose, but not a document's arrays",
    `import mongoose from "mongoose"; mongoose.connect("mongodb://mongo"); const cart = await mongoose.model("Cart").findOne(); cart.items.find(Boolean); cart.save();`,
    [
      "mongo connect timeout=30000 tries=1",
      "mongo findOne Cart timeout=none tries=2",
      "mongo save Cart timeout=none tries=1",
    ],
  ],
  [
    "ioredis",
    `import Redis from "ioredis"; new Redis({ host: "cache", commandTimeout: 30 }).get("key");`,
    ["cache get timeout=30 tries=21"],
  ],
  [
    "amqplib",
    `import amqp from "amqplib"; const channel = await (await amqp.connect("amqp://queue")).createChannel(); channel.sendToQueue("orders");`,
    ["queue connect timeout=none tries=1", "queue sendToQueue orders timeout=none tries=1"],
  ],
  [
    "rhea",
    `import rhea from "rhea"; rhea.connect({ host: "queue", reconnect: false }).open_sender("orders").send({});`,
    ["queue connect timeout=none tries=1", "queue send orders timeout=none tries=1"],
  ],
  [
    "KafkaJS",
    `import { Kafka } from "kafkajs"; new Kafka({ brokers: ["kafka:9092"] }).producer().send({ topic: "orders" });`,
    ["kafka send orders timeout=30000 tries=6"],
  ],
  [
    "nats",
    `import { connect } from "nats"; (await connect({ servers: "nats://bus" })).request("price", "", { timeout: 250 });`,
    ["bus connect timeout=20000 tries=1", "bus request price timeout=250 tries=1"],
  ],
  [
    "Service Bus, which is never a RabbitMQ",
    `import { ServiceBusClient } from "@azure/service-bus"; new ServiceBusClient("queue").createSender("orders").sendMessages({});`,
    ["azure-service-bus sendMessages orders timeout=60000 tries=4"],
  ],
  [
    "Key Vault",
    `import { SecretClient } from "@azure/keyvault-secrets"; new SecretClient(url).getSecret("key");`,
    ["key-vault getSecret timeout=none tries=4"],
  ],
  [
    "S3",
    `import { S3Client, PutObjectCommand } from "@aws-sdk/client-s3"; new S3Client({ maxAttempts: 5 }).send(new PutObjectCommand({}));`,
    ["s3 PutObject timeout=none tries=5"],
  ],
  [
    "Stripe",
    `import Stripe from "stripe"; new Stripe(key).charges.create({});`,
    ["stripe charges.create timeout=80000 tries=?"],
  ],
  [
    "OpenAI",
    `import OpenAI from "openai"; new OpenAI({ maxRetries: 0 }).chat.completions.create({});`,
    ["openai completions.create timeout=600000 tries=1"],
  ],
  [
    "LangChain",
    `import { ChatOpenAI } from "@langchain/openai"; new ChatOpenAI({}).pipe(parser).invoke([]);`,
    ["openai invoke timeout=600000 tries=7"],
  ],
  [
    "LangChain with limits",
    `import { ChatOpenAI } from "@langchain/openai"; new ChatOpenAI({ timeout: 500, maxRetries: 1 }).invoke([]);`,
    ["openai invoke timeout=500 tries=2"],
  ],
  [
    "Nodemailer",
    `import nodemailer from "nodemailer"; nodemailer.createTransport({}).sendMail({});`,
    ["smtp sendMail timeout=600000 tries=1"],
  ],
  [
    "a client whose defaults were not checked",
    `import { Inngest } from "inngest"; new Inngest().send({});`,
    ["inngest send timeout=? tries=?"],
  ],
  [
    "p-retry",
    `import pRetry from "p-retry"; pRetry(() => fetch("http://stock/items"), { retries: 4 });`,
    ["stock GET /items timeout=300000 tries=5"],
  ],
  [
    "opossum",
    `import Breaker from "opossum"; new Breaker((path) => fetch("http://stock" + path), { timeout: 120 }).fire("/items");`,
    ["stock GET /items timeout=120 tries=1"],
  ],
])("%s", async (_, source, expected) => {
  expect(summarize(await analyzeScript(source))).toEqual(expected);
});

test.each([
  ["", "none"],
  ["commandOptions: { timeout: 500 }", "none"],
  ["socket: { socketTimeout: 500 }", "500"],
])("node-redis with { %s } waits for a reply for %s", async (options, timeout) => {
  const source = `import { createClient } from "redis"; createClient({ url: "redis://cache", ${options} }).get("key");`;
  const analysis = await analyzeApp({
    "index.js": source,
    "package.json": JSON.stringify({ dependencies: { redis: "^6.0.0" } }),
  });
  expect(summarize(analysis)).toEqual([`cache get timeout=${timeout} tries=1`]);
});

test("Prisma's generated client takes its address from the schema", async () => {
  const files = {
    "index.ts": `import { PrismaClient } from "./generated/client"; new PrismaClient().order.create({});`,
    "schema.prisma": `datasource db {\n provider = "postgresql"\n url = env("SHOP_DB")\n}`,
  };
  const analysis = await analyzeApp(files, { SHOP_DB: "postgres://db/shop?socket_timeout=3" });
  expect(summarize(analysis)).toEqual(["db order.create timeout=3000 tries=1"]);
});
