import { expect, it } from "vitest";
import { analyzeApp, entryPointsIn } from "../../link/testing/snippets";
import { analyzePython } from "./testing/programs";

const PAY = 'requests.get("http://payments")';

it("reads Flask's blueprints, resources and hooks, and the clients left on its application", async () => {
  const analysis = await analyzeApp({
    "shop/__init__.py": `import flask, redis
def create_app():
  app = flask.Flask(__name__)
  app.redis = redis.Redis("cache")
  from shop.api import blueprint
  app.register_blueprint(blueprint, url_prefix="/api")`,
    "shop/api.py": `import flask_restful, requests
from flask import Blueprint, current_app
blueprint = Blueprint("a", __name__)
@blueprint.before_request
def count():
  current_app.redis.incr("hits")
@blueprint.route("/pay/", methods=["POST"])
def pay():
  ${PAY}
class Items(flask_restful.Resource):
  def get(self): pass
flask_restful.Api(blueprint).add_resource(Items, "/items")`,
  });
  expect(entryPointsIn(analysis)).toEqual(["route GET /api/items: cache", "route POST /api/pay/: cache payments"]);
});

it("reads FastAPI's routers, dependencies, lifespan and background tasks", async () => {
  const analysis = await analyzePython(`import httpx, requests
from typing import Annotated
from fastapi import APIRouter, BackgroundTasks, Depends, FastAPI, Request
router = APIRouter(prefix="/orders")
def stock(request: Request):
  return request.app.state.stock
def later():
  ${PAY}
@router.post("")
async def create(client: Annotated[httpx.AsyncClient, Depends(stock)], request: Request, tasks: BackgroundTasks):
  await client.get("/a")
  await request.state.payments.get("/b")
  tasks.add_task(later)
async def lifespan(app: FastAPI):
  app.state.stock = httpx.AsyncClient(base_url="http://stock")
  yield {"payments": httpx.AsyncClient(base_url="http://payments")}
app = FastAPI(lifespan=lifespan)
app.include_router(router, prefix="/v1")`);
  expect(entryPointsIn(analysis)).toEqual(["route POST /v1/orders: stock payments payments"]);
  expect(analysis.entryPoints[0]?.reaches.map(({ awaited }) => awaited)).toEqual([true, true, false]);
});

it("follows a dependency_injector container", async () => {
  const analysis = await analyzePython(`import fastapi, requests
from dependency_injector import providers
class Gateway:
  def __init__(self, url):
    self.url = url
  def pay(self):
    requests.get(self.url)
class Container:
  config = providers.Configuration()
  gateway = providers.Factory(Gateway, url=config.payments_url)
app = fastapi.FastAPI()
@app.get("/pay")
def pay(gateway=fastapi.Depends(Provide[Container.gateway])):
  gateway.pay()`);
  expect(entryPointsIn(analysis)).toEqual(["route GET /pay: payments"]);
});

it("reads aiohttp's routes, and the pool that start-up leaves for them", async () => {
  const analysis = await analyzePython(`import asyncpg
from aiohttp import web
async def add(request):
  await request.app["pool"].execute("INSERT INTO a")
async def start(app):
  app["pool"] = await asyncpg.create_pool("postgres://db")
app = web.Application()
app.router.add_post("/a", add)
app.on_startup.append(start)`);
  expect(entryPointsIn(analysis)).toEqual(["route POST /a: db", "startup start-up of main.py: db"]);
});

it.each([
  [
    `import pay_pb2_grpc\nclass Server(pay_pb2_grpc.PayServicer):\n  def Charge(self, request, context):\n    ${PAY}\npay_pb2_grpc.add_PayServicer_to_server(Server(), None)`,
    "rpc Pay.Charge: payments",
  ],
  [
    `import tornado.web\nclass Pay(tornado.web.RequestHandler):\n  def post(self):\n    ${PAY}\ntornado.web.Application([("/pay", Pay)])`,
    "route POST /pay: payments",
  ],
  [
    `import pika\npika.BlockingConnection().channel().basic_consume("jobs", lambda *_: ${PAY})`,
    "consumer jobs: payments",
  ],
  [
    `import asyncio, aiokafka, fastapi
async def listen():
  async for message in aiokafka.AIOKafkaConsumer("paid"):
    ${PAY}
app = fastapi.FastAPI()
@app.on_event("startup")
def start():
  asyncio.create_task(listen())`,
    "consumer paid: kafka payments",
  ],
  [
    `import flask
app = flask.Flask(__name__)
def token_required(handler):
  def check(*values):
    ${PAY}
    return handler(*values)
  return check
@app.get("/a")
@token_required
def read():
  requests.get("http://stock")`,
    "route GET /a: payments stock",
  ],
  [
    `import fastapi
class Limit:
  async def dispatch(self, request, call_next):
    ${PAY}
app = fastapi.FastAPI()
app.add_middleware(Limit)
@app.get("/a")
def read(): pass`,
    "route GET /a: payments",
  ],
  [`import schedule\ndef report():\n  ${PAY}\nschedule.every(5).minutes.do(report)`, "timer report: payments"],
  [
    `import azure.functions as f\napp = f.FunctionApp()\n@app.service_bus_queue_trigger(queue_name="jobs")\ndef job(message):\n  ${PAY}`,
    "consumer jobs: payments",
  ],
])("finds the entry point in %s", async (source, entryPoint) => {
  const proto = 'syntax = "proto3"; service Pay { rpc Charge(A) returns (A); }';
  const analysis = await analyzeApp({ "main.py": `import requests\n${source}`, "pay.proto": proto });
  expect(entryPointsIn(analysis)).toContain(entryPoint);
});

it("leaves out a program that lies beside the service, unless something starts it", async () => {
  const program = (host: string): string =>
    `import requests\nif __name__ == "__main__":\n  requests.get("http://${host}")`;
  const { edges } = await analyzeApp({
    Dockerfile: 'FROM python\nCMD ["python", "server.py"]',
    "server.py": program("payments"),
    "probe.py": program("stock"),
    "warm_up.py": program("search"),
    "before.sh": "python warm_up.py",
  });
  expect(edges.map(({ to }) => to).sort()).toEqual(["payments", "search"]);
});

it("names metrics as they are exported", async () => {
  const { signals } = await analyzePython(`import prometheus_client, opentelemetry.metrics
prometheus_client.Histogram("latency_seconds", "How long", namespace="shop")
opentelemetry.metrics.get_meter("a").create_counter(name="shop.orders")`);
  expect(signals).toMatchObject([
    { name: "shop_latency_seconds", instrument: "histogram" },
    { name: "shop.orders", instrument: "counter" },
  ]);
});

it("takes a StatsD metric from its first use, without what is filled in at its end", async () => {
  const { signals } = await analyzePython(`import statsd
client = statsd.StatsClient()
def done(queue, endpoint, took):
  client.incr("jobs.failed.{}".format(queue))
  client.timing("requests.{}".format(endpoint or "unknown"), took)
  client.incr(f"{queue}.done")`);
  expect(signals).toMatchObject([
    { name: "jobs.failed", instrument: "counter", measure: "errors" },
    { name: "requests", instrument: "histogram", measure: "latency", unit: "ms" },
  ]);
});

it("reads the resources that a subclass of Flask-RESTful's Api adds by its own methods", async () => {
  const analysis = await analyzePython(`import requests
from flask_restful import Api, Resource
class ShopApi(Api):
  def add_admin(self, resource, url):
    self.add_resource(resource, "/admin" + url)
  def add_scoped(self, resource, *urls, **options):
    return self.add_resource(resource, *[scoped(url) for url in urls], **options)
class Orders(Resource):
  def post(self): ${PAY}
class Users(Resource):
  def get(self): pass
api = ShopApi(prefix="/v1")
api.add_scoped(Orders, "/orders", endpoint="orders")
api.add_admin(Users, "/users")`);
  expect(entryPointsIn(analysis).sort()).toEqual(["route GET /v1/admin/users:", "route POST /v1/orders: payments"]);
});
