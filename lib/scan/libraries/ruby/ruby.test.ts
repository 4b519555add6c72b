import { describe, expect, test } from "vitest";
import { analyzeApp, summarize } from "../../link/testing/snippets";

const analyze = (source: string, files: Record<string, string> = {}, environment?: Record<string, string>) =>
  analyzeApp({ Gemfile: "gem 'puma'", "app.rb": source, ...files }, environment);
const routesOf = ({ entryPoints }: Awaited<ReturnType<typeof analyze>>) =>
  entryPoints.filter(({ kind }) => kind !== "startup").map(({ name, reaches }) => `${name} ${reaches.length}`);

describe("clients", () => {
  test.each([
    [
      `Net::HTTP.get(URI("#{ENV.fetch('PAYMENTS_URL') { 'http://localhost' }}/a/#{id}"))`,
      "payments GET /a/{} timeout=60000 tries=2",
    ],
    [
      `uri = URI.parse("http://stock/a"); http = Net::HTTP.new(uri.host, uri.port); http.read_timeout = 2
      http.request(Net::HTTP::Post.new(uri.path))`,
      "stock POST /a timeout=2000 tries=1",
    ],
    [
      `Net::HTTP.start("stock", 80, read_timeout: 1, max_retries: 0) { |http| http.get("/a") }`,
      "stock GET /a timeout=1000 tries=1",
    ],
    [
      `c = Faraday.new(url: ENV["PAYMENTS_URL"] || "http://localhost") do |f|
        f.options.timeout = 3
        f.request :retry, max: 4
      end
      c.get("/a")
      c.post { |r| r.url "/b"; r.options.timeout = 1 }`,
      "payments GET /a timeout=3000 tries=5; payments POST /b timeout=1000 tries=1",
    ],
    [
      `Faraday.new("http://stock", request: { timeout: 2 }) { |f| f.request :retry, methods: %i[post] }.post("a")`,
      "stock POST /a timeout=2000 tries=3",
    ],
    [`HTTParty.post("http://stock/a", { timeout: 3 }.merge(body: b))`, "stock POST /a timeout=3000 tries=1"],
    [`Faraday.get("http://stock/a")`, "stock GET /a timeout=60000 tries=1"],
    [`HTTParty.post("http://stock/a", body: b, timeout: 5)`, "stock POST /a timeout=5000 tries=1"],
    [
      `class A; include HTTParty; base_uri "http://stock"; default_timeout 2; def a = self.class.post("/a"); end
      class B; include HTTParty; base_uri ENV["PAYMENTS_URL"]
        def self.b = post("/b")
      end`,
      "stock POST /a timeout=2000 tries=1; payments POST /b timeout=60000 tries=1",
    ],
    [
      `RestClient::Request.execute(method: :post, url: "http://stock/a", timeout: 4)`,
      "stock POST /a timeout=4000 tries=1",
    ],
    [
      `POOL = ConnectionPool.new(size: 5) { Redis.new(host: "cache") }; POOL.with { |r| r.incr("a") }`,
      "cache incr timeout=set tries=2",
    ],
    [
      `c = PG.connect(host: "db")\nc.exec_params(<<~SQL, [1])\n  SELECT * FROM orders\nSQL`,
      "db connect timeout=? tries=1; db SELECT orders timeout=none tries=1",
    ],
    [`Mongo::Client.new(["mongo:27017"])[:orders].insert_one(a)`, "mongo orders.insert_one timeout=? tries=?"],
    [
      `c = Bunny.new("amqp://queue"); c.start\nc.create_channel.queue("orders").publish("a")`,
      "queue start timeout=30000 tries=?; queue publish orders timeout=30000 tries=?",
    ],
  ])("%s", async (source, expected) => {
    expect(summarize(await analyze(source)).join("; ")).toBe(expected);
  });
});

describe("around a call", () => {
  const GET = `Faraday.get("http://stock/a")`;
  const rescuing = (handler: string) =>
    `def a\n tries = 0\n begin\n ${GET}\n rescue Faraday::Error => e\n ${handler}\n end\nend`;

  test.each([
    [`Timeout.timeout(2) { ${GET} }`, "2000 tries=1"],
    [rescuing("tries += 1\n retry if tries < 3\n raise"), "60000 tries=3"],
    [rescuing("retry if (tries += 1) <= 3"), "60000 tries=4"],
    [rescuing("raise if tries >= 2\n tries += 1\n retry"), "60000 tries=3"],
    [rescuing("sleep 1\n retry"), "60000 tries=unbounded"],
    [rescuing("retry if worthwhile?(e)"), "60000 tries=some"],
    [`def a\n 3.times do\n return ${GET}\n rescue => e\n sleep 1\n end\nend`, "60000 tries=3"],
    [`def again\n n ||= 0\n yield\nrescue\n retry if (n += 1) < 2\nend\nagain { ${GET} }`, "60000 tries=2"],
    [`def a\n ${GET}\nrescue ActiveRecord::RecordNotUnique\n retry\nend`, "60000 tries=1"],
    [`Retriable.retriable(tries: 5) { ${GET} }`, "60000 tries=5"],
  ])("%s", async (source, expected) => {
    expect(summarize(await analyze(source))).toEqual([`stock GET /a timeout=${expected}`]);
  });

  test.each([
    [rescuing("puts e"), "logged"],
    [rescuing("@logger.error(e)"), "logged"],
    [rescuing("Rails.logger.error(e.message)\n []"), "fallback"],
    [rescuing("halt 502"), "propagated"],
    [`def a\n ${GET}\nrescue JSON::ParserError\n nil\nend`, "propagated"],
  ])("the failure in %s is %s", async (source, outcome) => {
    expect((await analyze(source)).calls).toMatchObject([{ onError: { outcome } }]);
  });
});

describe("services", () => {
  test("Sinatra, with classes of one name in two modules", async () => {
    const client = (owner: string, url: string) => `module ${owner}
      URL = "${url}".freeze
      class Client
        def self.call(path) = new(path).call
        def initialize(path) = @path = path
        def call = connection.get(@path)
        private def connection
          @connection ||= Faraday.new(URL)
        end
      end
    end`;
    const result = await analyze(
      `class App < Sinatra::Base
        set :cache, Redis.new(url: "redis://cache")
        helpers do
          def stock = Stock::Client.call("/a")
        end
        namespace "/v1" do
          get("/items/:id") { stock; settings.cache.get("a") }
        end
      end
      post("/pay") { Payments::Client.call("/b"); other.get("/c") { 1 } }`,
      { "lib/stock.rb": client("Stock", "http://stock"), "lib/payments.rb": client("Payments", "http://payments") },
    );
    expect(summarize(result)).toEqual([
      "cache get timeout=set tries=2",
      "payments GET /b timeout=60000 tries=1",
      "stock GET /a timeout=60000 tries=1",
    ]);
    expect(routesOf(result)).toEqual(["GET /v1/items/:id 2", "POST /pay 1"]);
  });

  test("Rails, with models, filters and a job", async () => {
    const result = await analyze(
      "",
      {
        "config/application.rb": `module Shop; class Application < Rails::Application
          config.x.payments_url = ENV["PAYMENTS_URL"]
        end; end`,
        "config/database.yml": `default: &default
  adapter: postgresql
  host: <%= ENV.fetch("DB_HOST") { "localhost" } %>
  variables:
    statement_timeout: 2500
production:
  <<: *default`,
        "config/routes.rb": `Rails.application.routes.draw do
          get "up" => "rails/health#show"
          namespace :api do
            resources :orders, except: :destroy do
              post :pay, on: :member
            end
          end
        end`,
        "app/models/order.rb": `class Order < ActiveRecord::Base
          def pay! = Faraday.post("#{Rails.configuration.x.payments_url}/charges")
        end`,
        "app/jobs/receipt_job.rb": `class ReceiptJob; include Sidekiq::Job
          def perform(id) = Order.where(id: id).update_all(sent: true)
        end`,
        "app/controllers/api/orders_controller.rb": `class Api::OrdersController < ActionController::API
          before_action :find_order, only: %i[pay]
          def index = render(json: Order.where(a: 1).order(:id))
          def pay
            @order.pay!
            @order.save!
            @order.name.first
            ReceiptJob.perform_async(1)
          end
          def find_order = @order = Order.find(params[:id])
        end`,
      },
      { DB_HOST: "db", REDIS_URL: "redis://cache" },
    );
    expect(summarize(result)).toEqual([
      "db select Order timeout=2500 tries=1",
      "db save! Order timeout=2500 tries=1",
      "cache perform_async ReceiptJob timeout=3000 tries=2",
      "db find Order timeout=2500 tries=1",
      "db update_all Order timeout=2500 tries=1",
      "payments POST /charges timeout=60000 tries=1",
    ]);
    expect(routesOf(result)).toEqual(["GET /up 0", "GET /api/orders 1", "POST /api/orders/:id/pay 4", "ReceiptJob 1"]);
  });

  test("WEBrick, and a client that a subclass addresses", async () => {
    const result = await analyze(`class Failure < StandardError; end
      class Base
        def initialize(limit) = @limit = limit
        def ask(verb, path) = Faraday.new(self.class::URL, request: { timeout: @limit }).public_send(verb, path)
      end
      class Stock < Base
        URL = "http://stock"
        def initialize(limit = 2) = super
        def ask(verb, path) = super || raise(Failure.new("none"))
      end
      server.mount_proc("/a") { Stock.new.ask(:put, "/b") }`);
    expect(summarize(result)).toEqual(["stock PUT /b timeout=2000 tries=1"]);
    expect(routesOf(result)).toEqual(["* /a 1"]);
  });

  test("a model's callbacks do not run at start-up", async () => {
    const result = await analyze(`class A < ActiveRecord::Base\n after_create { Faraday.post("http://stock/a") }\nend`);
    expect(summarize(result)).toEqual(["stock POST /a timeout=60000 tries=1"]);
    expect(result.entryPoints).toEqual([]);
  });

  test("Mongoid's address, and SQLite, which is no dependency", async () => {
    const result = await analyze(
      `class A; include Mongoid::Document; end\nclass B < ActiveRecord::Base; end\nA.create!(a: 1)\nB.first`,
      {
        "config/mongoid.yml": "production:\n  clients:\n    default:\n      hosts:\n        - mongo:27017",
        "config/database.yml": "production:\n  adapter: sqlite3",
      },
    );
    expect(summarize(result)).toEqual(["mongo create! A timeout=? tries=?"]);
  });
});
