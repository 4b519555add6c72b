import { describe, expect, test } from "vitest";
import { analyzeFiles } from "../../link/testing/analyze-files";
import { analyzeApp } from "../../link/testing/snippets";

const APPLICATION = {
  Gemfile: "gem 'rails'\ngem 'grape'",
  "config/database.yml": "production:\n  adapter: postgresql\n  host: db",
  "config/storage.yml": "amazon:\n  service: S3",
  "config/initializers/patches.rb": "module ActiveRecord\n class Base\n def label = 1\n end\nend",
  "app/models/concerns/billable.rb": `module Billable
    extend ActiveSupport::Concern
    included do
      has_many :invoices, class_name: "Line"
      before_destroy :refund
      scope :billed, -> { where(billed: true) }
    end
    def refund = Faraday.post("http://payments/refunds")
  end`,
  "app/models/order.rb": `class Order < ActiveRecord::Base
    include Billable
    searchkick
    has_one_attached :receipt
    has_many :lines
    def ship = Faraday.post("http://stock/shipments")
  end`,
  "app/models/order/totals.rb": "class Order < ActiveRecord::Base\n module Totals\n end\nend",
  "app/models/line.rb": "class Line < ActiveRecord::Base\n belongs_to :order\n delegate :ship, to: :order\nend",
  "app/models/user.rb": "class User < ActiveRecord::Base\n has_many :orders\nend",
  "app/services/ask.rb": `class Ask
    def self.call(...) = new(...).call
    def self.with(path, options = {}) = HTTP.request(options[:verb], "http://stock/#{path}")
    def initialize(path:) = @path = path
    def call = Faraday.get("http://stock/#{@path}")
  end`,
};

function pathsOf({ entryPoints, calls }: Awaited<ReturnType<typeof analyzeApp>>) {
  return entryPoints.map(({ node, name, reaches }) => {
    const operations = reaches.map(({ call }) => calls.find(({ id }) => id === call)?.operation);
    return `${node} ${name} -> ${operations.join(", ")}`;
  });
}

test.each([
  ["Order.billed.first", "first Order"],
  ["Order.billed", "select Order"],
  ["current_user.orders.billed.find(1)", "find Order"],
  ["policy_scope(Order).where(a: 1).pluck(:id)", "pluck"],
  ["@order.invoices.destroy_all", "destroy_all Line"],
  ["@order.lines.build.save", "save Line"],
  ["@order.lines.each { |item| item.touch }", "touch Line"],
  ["@order.with_lock { @order.ship }", "with_lock Order, POST /shipments"],
  ["@order.destroy", "destroy Order, POST /refunds"],
  ["@order.receipt.attach(file)", "attach"],
  ["Line.first.ship", "first Line, POST /shipments"],
  ["Ask.with('a', verb: :put)", "PUT /a"],
  ["Order.search('a')", "search"],
  ["Ask.call(path: 'a')", "GET /a"],
  ["options.update(a: 1); user.delete(:a); orders.delete(1); text.lines.count", ""],
])("%s", async (action, operations) => {
  const result = await analyzeApp({
    ...APPLICATION,
    "config/routes.rb": `Rails.application.routes.draw { get "a" => "pages#show" }`,
    "app/controllers/pages_controller.rb": `class PagesController < ActionController::Base\n def show\n ${action}\n end\nend`,
  });
  expect(pathsOf(result)).toEqual([`app GET /a -> ${operations}`]);
});

test("Rails.cache takes its server's failure for a miss", async () => {
  const { calls } = await analyzeApp({
    Gemfile: "gem 'rails'",
    "app.rb": `Rails.application.config.cache_store = :redis_cache_store, { url: "redis://cache" }\nRails.cache.read("a")`,
  });
  expect(calls).toMatchObject([{ to: "cache", fallback: { line: 2 } }]);
});

describe("entry points", () => {
  const controller = (name: string) =>
    `class ${name}Controller < ActionController::Base\n def create = Line.count\nend`;

  test("routes in concerns, drawn files and controller blocks, and Grape's", async () => {
    const result = await analyzeApp({
      ...APPLICATION,
      "config/routes.rb": `Rails.application.routes.draw do
        concern(:noted) { resources :notes, only: :create }
        resources :orders, :users, only: [], concerns: :noted
        controller(:notes) { post "jot" => :create }
        draw :admin
      end`,
      "config/routes/admin.rb": "namespace(:admin) { resources :notes }",
      "app/controllers/notes_controller.rb": controller("Notes"),
      "app/controllers/admin/notes_controller.rb": controller("Admin::Notes"),
      "app/api/lines.rb": `class Lines < Grape::API\n resource(:lines) { route_param(:id) { get { Line.first } } }\nend`,
    });
    expect(pathsOf(result).sort()).toEqual([
      "app GET /lines/:id -> first Line",
      "app POST /admin/notes -> count Line",
      "app POST /jot -> count Line",
      "app POST /orders/:order_id/notes -> count Line",
      "app POST /users/:user_id/notes -> count Line",
    ]);
  });
});

test("a Sidekiq worker depends on Redis, though it queues nothing", async () => {
  const { edges } = await analyzeFiles({
    "shop/Gemfile": "gem 'sidekiq'",
    "shop/app/sweep.rb": "class Sweep\n include Sidekiq::Job\n def perform = 1\nend",
    "compose.yaml": "services: { worker: { build: ./shop, command: bundle exec sidekiq }, cache: { image: redis } }",
  });
  expect(edges).toMatchObject([{ from: "worker", to: "cache" }]);
});

test("Delayed Job tries a job 25 times, and then deletes it", async () => {
  const { entryPoints } = await analyzeApp({
    Gemfile: "gem 'rails'",
    "app.rb": `Rails.application.config.active_job.queue_adapter = :delayed_job
      class Sweep < ActiveJob::Base\n def perform = 1\nend`,
  });
  expect(entryPoints).toMatchObject([{ job: { retry: { attempts: 25 }, onFailure: "dropped" } }]);
});
