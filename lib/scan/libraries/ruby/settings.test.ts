import { expect, test } from "vitest";
import { analyzeFiles } from "../../link/testing/analyze-files";
import { analyzeApp, summarize } from "../../link/testing/snippets";

async function callsOf(body, files = {}) {
  const code = `class Work\n def run\n ${body}\n end\nend`;
  return summarize(await analyzeApp({ Gemfile: "gem 'rails'\ngem 'config'", "app/work.rb": code, ...files }));
}

test("reads the config gem's files, production's first", async () => {
  const files = {
    "config/settings.yml": "stock:\n  url: http://localhost/a\n  wait: 2",
    "config/settings/production.yml": "stock:\n  url: http://stock/a",
  };
  const calls = await callsOf("HTTParty.post(Settings.stock.url, timeout: Settings.stock.wait)", files);
  expect(calls).toEqual(["stock POST /a timeout=2000 tries=1"]);
});

test("reads what config_for loads", async () => {
  const files = { "config/pay.yml": `production:\n  url: <%= ENV["PAYMENTS_URL"] %>/a` };
  const calls = await callsOf("Faraday.post(Rails.application.config_for(:pay)[:url])", files);
  expect(calls).toEqual(["payments POST /a timeout=60000 tries=1"]);
});

test("takes a constructor's last word on its options", async () => {
  const request = `class Request
    def initialize(**options)
      @options = options.merge(ssl: true)
      @options = @options.merge(timeout_options: { read_timeout: 10 })
    end
    def perform = HTTP.get("http://stock/a", @options)
  end`;
  expect(await callsOf("Request.new.perform", { "app/request.rb": request })).toEqual([
    "stock GET /a timeout=10000 tries=1",
  ]);
});

test.each([
  ["redis", ["cache broadcast"]],
  ["async", []],
])("a broadcast with Action Cable's %s adapter", async (adapter, expected) => {
  const files = { "config/cable.yml": `production:\n  adapter: ${adapter}` };
  const calls = await callsOf(`ActionCable.server.broadcast("orders", {})`, files);
  expect(calls.map((call) => call.replace(/ timeout.*/, ""))).toEqual(expected);
});

test("a Shoryuken process takes its jobs from SQS", async () => {
  const { edges } = await analyzeFiles({
    "compose.yaml": "services:\n  worker: { build: ./worker, command: bundle exec shoryuken }",
    "worker/Gemfile": "gem 'shoryuken'",
    "worker/app/jobs/count.rb": "class Count\n include Shoryuken::Worker\n def perform(message, body)\n end\nend",
  });
  expect(edges.map(({ from, to }) => `${from} ${to}`)).toEqual(["worker sqs"]);
});
