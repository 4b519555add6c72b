import { expect, test } from "vitest";
import { analyzeApp, analyzeScript, entryPointsIn, summarize } from "../../link/testing/snippets";

const STOCK = `fetch("http://stock")`;

test.each([
  [
    "a controller of routing-controllers, whose service comes from a container",
    `import { JsonController, Get } from "routing-controllers"; import { Container } from "typedi";
     class Stock { list() { return ${STOCK}; } }
     @JsonController("/items") class Items { @Get("/:id") one() { return Container.get(Stock).list(); } }`,
    "route GET /items/:id: stock",
  ],
  [
    "a NestJS guard",
    `import { Controller, Get, UseGuards } from "@nestjs/common";
     class Paid { canActivate() { return fetch("http://payments"); } }
     @Controller("items") @UseGuards(Paid) class Items { @Get() all() { return ${STOCK}; } }`,
    "route GET /items: payments stock",
  ],
  [
    "a Koa route with no leading slash",
    `import Router from "koa-router"; new Router().post("items.list", () => ${STOCK});`,
    "route POST /items.list: stock",
  ],
  [
    "hapi's list of routes",
    `import Hapi from "@hapi/hapi"; Hapi.server({}).route([{ method: "GET", path: "/items", handler: () => ${STOCK} }]);`,
    "route GET /items: stock",
  ],
  [
    "what an outer Fastify plugin decorates",
    `import fastify from "fastify"; import redis from "@fastify/redis";
     const items = async (server) => server.get("/", async () => { await server.redis.get("a"); await server.services.list(); });
     const app = fastify();
     app.register(redis, { host: "cache" });
     app.register(async (server, { url }) => {
       server.decorate("services", { list: () => fetch(url) });
       server.register(items, { prefix: "/items" });
     }, { prefix: "/v1", url: "http://stock" });`,
    "route GET /v1/items: cache stock",
  ],
  [
    "a client behind a static getter",
    `import Redis from "ioredis";
     class Cache extends Redis { static get shared() { return new this("redis://cache"); } }
     app.get("/a", () => Cache.shared.get("a"));`,
    "route GET /a: cache",
  ],
  [
    "a method of a Sequelize record",
    `import { Model, Sequelize } from "sequelize"; new Sequelize("postgres://db/shop");
     class Order extends Model { async ship() { await ${STOCK}; await this.save(); } }
     app.post("/a", async () => (await Order.scope("open").findOne()).ship());`,
    "route POST /a: db stock db",
  ],
  [
    "a Mongoose schema's own function",
    `import mongoose from "mongoose";
     const schema = new mongoose.Schema({});
     schema.statics.named = function (name) { return this.findOne({ name }); };
     app.get("/a", () => mongoose.model("User", schema).named("a"));`,
    "route GET /a: mongo",
  ],
  [
    "a Knex query that an async function returns",
    `import knex from "knex"; const db = knex({ client: "pg", connection: "postgres://db/shop" });
     app.get("/a", async () => db("orders").where({ id: 1 }));`,
    "route GET /a: db",
  ],
  [
    "items that are spread into a list",
    `const first = [{ send: () => ${STOCK} }]; const all = [...first, { send: () => fetch("http://payments") }];
     app.get("/a", () => all.forEach((agent) => agent.send()));`,
    "route GET /a: stock payments",
  ],
  [
    "a client behind a proxy",
    `import Redis from "ioredis"; const connect = () => new Redis("redis://cache");
     const cache = new Proxy({}, { get: (_, key) => connect()[key] });
     app.get("/a", () => cache.get("a"));`,
    "route GET /a: cache",
  ],
  [
    "a client that is imported when needed",
    `app.get("/a", async () => { const { default: got } = await import("got"); await got("http://stock"); });`,
    "route GET /a: stock",
  ],
  [
    "an Agenda job",
    `import { Agenda } from "agenda"; new Agenda().define("restock", () => ${STOCK});`,
    "timer restock: stock",
  ],
  [
    "a Socket.IO message",
    `import { Server } from "socket.io"; new Server().on("connection", (socket) => socket.on("restock", () => ${STOCK}));`,
    "rpc restock: stock",
  ],
])("finds the work of %s", async (_, source, entryPoint) => {
  expect(entryPointsIn(await analyzeScript(source))).toEqual([entryPoint]);
});

test("a pg-boss job has its sender's terms", async () => {
  const { entryPoints, edges } = await analyzeScript(
    `import PgBoss from "pg-boss"; const boss = new PgBoss("postgres://db/shop");
     boss.work("restock", () => ${STOCK});
     app.post("/a", () => boss.send("restock", {}, { retryLimit: 4 }));`,
  );
  expect(entryPoints.find(({ job }) => job)).toMatchObject({ name: "restock", job: { retry: { attempts: 5 } } });
  expect(edges.map(({ to }) => to)).toContain("db");
});

test("a BullMQ queue has the limits of its connection", async () => {
  const add = (options: string) =>
    analyzeScript(
      `import { Queue } from "bullmq"; new Queue("mail", { connection: { host: "cache", ${options} } }).add("a");`,
    );
  expect(summarize(await add(""))).toEqual(["cache add mail timeout=none tries=21"]);
  expect(summarize(await add("commandTimeout: 500"))).toEqual(["cache add mail timeout=500 tries=21"]);
});

test("an ORM's client is where it connects, and not another query", async () => {
  const { calls } = await analyzeApp({
    "db.ts": `import { Kysely, sql } from "kysely";\nexport const db = new Kysely({ host: "db" });\nexport const now = sql.raw("now()");`,
    "index.ts": `import { db, now } from "./db"; db.with("a", now).selectFrom("orders");`,
  });
  expect(calls.map(({ client }) => client)).toEqual([{ file: "app/db.ts", line: 2 }]);
});

test("a package whose client is built but not read is in the ledger", async () => {
  const { gaps } = await analyzeApp({
    "package.json": `{"dependencies": {"parcels": "1", "left-pad": "1"}}`,
    "index.ts": `import { ParcelClient } from "parcels"; import pad from "left-pad"; new ParcelClient().track(pad("1"));`,
  });
  expect(gaps).toMatchObject([{ kind: "unmodelled-library", reason: "The scanner has no model of parcels." }]);
});

test("a request that only a page's components make is no call of the server", async () => {
  const { calls } = await analyzeApp({
    "requests.ts":
      "export const list = () => fetch(`${process.env.BASE_PATH}/items`);\nexport const notify = (url) => fetch(url);",
    "Items.tsx": `"use client";\nimport { list } from "./requests";\nexport default () => <Items load={list} />;`,
    "index.ts": `import { notify } from "./requests"; app.post("/a", (request) => notify(request.body.url));`,
  });
  expect(calls.map(({ line }) => line)).toEqual([2]);
});

test("undici's global agent limits Node's own fetch", async () => {
  const source = `import { Agent, setGlobalDispatcher } from "undici";
    setGlobalDispatcher(new Agent({ headersTimeout: 5000 })); ${STOCK};`;
  expect(summarize(await analyzeScript(source))).toEqual([expect.stringContaining("timeout=5000")]);
});

test.each([
  [
    "is the server's if it calls a store",
    `import pg from "pg"; export const find = () => new pg.Pool().query("SELECT 1");`,
    1,
  ],
  ["is otherwise the page's", "", 0],
])("a file that a page imports %s", async (_, query, requests) => {
  const { calls } = await analyzeApp({
    "package.json": `{ "dependencies": { "next": "14.0.0" } }`,
    "app/api/route.ts": `import "../auth"; export function GET() {}`,
    "app/page.tsx": `"use client"; import { hooks } from "./auth";`,
    "app/auth.ts": `${query}\nexport const hooks = { created: (url) => fetch(url) };`,
  });
  expect(calls.filter(({ library }) => library === "fetch")).toHaveLength(requests);
});

test("a client's type is found in a union with a hundred literals", async () => {
  const literals = Array.from({ length: 100 }, (_, index) => `"${index}"`).join(" | ");
  const source = `import { Pool } from "pg"; export function find(db: Pool | ${literals}) { return db.query("SELECT 1"); }`;
  expect((await analyzeScript(source)).calls).toMatchObject([{ to: "db" }]);
});
