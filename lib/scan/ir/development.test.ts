import { expect, test } from "vitest";
import { scanFiles } from "../testing/scan-files";

const express = (body: string): Record<string, string> => ({
  "package.json": JSON.stringify({ name: "shop", dependencies: { express: "4" } }),
  "index.js": `import express from "express";\nconst app = express();\napp.get("/kept", () => {});\n${body}\napp.listen(80);`,
});
const aspNet = (body: string): Record<string, string> => ({
  "Shop.csproj": `<Project Sdk="Microsoft.NET.Sdk.Web"></Project>`,
  "Program.cs": `var app = WebApplication.CreateBuilder(args).Build();\napp.MapGet("/kept", () => 1);\n${body}\napp.Run();`,
});
const controller = (name: string, profile: string): string =>
  `import org.springframework.web.bind.annotation.*;\n@RestController @Profile("${profile}") class ${name} { @GetMapping("/${name.toLowerCase()}") void run() {} }`;
const RESET = `app.post("/reset", () => fetch("http://stock/reset"));`;

async function workIn(files: Record<string, string>): Promise<string[]> {
  const { entryPoints, calls } = await scanFiles(files);
  return [...entryPoints.map(({ name }) => name.replace(/^\S+ /, "")), ...calls.map(({ operation }) => operation)];
}

test.each([
  ["NODE_ENV", express(`if (process.env.NODE_ENV !== "production") { ${RESET} }`)],
  ["the other arm", express(`if (process.env["NODE_ENV"] === "production") app.use(cors); else { ${RESET} }`)],
  ["a flag among other tests", express(`if (config.isDev && wanted) { ${RESET} }`)],
  ["a guard", express(`function tools() { if (app.get("env") !== "development") return; ${RESET} }\ntools();`)],
  ["IsDevelopment", aspNet(`if (app.Environment.IsDevelopment()) { app.MapPost("/reset", () => 1); }`)],
  ["#if DEBUG", aspNet(`#if DEBUG\napp.MapPost("/reset", () => 1);\n#endif`)],
  [
    "Django's DEBUG",
    {
      "requirements.txt": "django",
      "manage.py": "import django",
      "settings.py": `ROOT_URLCONF = "urls"`,
      "urls.py": `from django.conf import settings\nfrom django.urls import path\ndef view(request): pass\nurlpatterns = [path("kept", view)]\nif settings.DEBUG:\n    urlpatterns += [path("reset", view)]`,
    },
  ],
  [
    "Rails.env",
    {
      Gemfile: `gem "rails"`,
      "config.ru": "run Rails.application",
      "config/routes.rb": `Rails.application.routes.draw do\n  get "kept", to: "shop#kept"\n  post "reset", to: "shop#reset" if Rails.env.development? || Rails.env.test?\nend`,
      "app/controllers/shop_controller.rb": `class ShopController < ActionController::Base\n  def kept; end\n  def reset; end\nend`,
    },
  ],
  [
    "a Spring profile",
    {
      "pom.xml": `<project><artifactId>shop</artifactId><dependencies><dependency><groupId>org.springframework.boot</groupId><artifactId>spring-boot-starter-web</artifactId></dependency></dependencies></project>`,
      "src/main/java/Shop.java": `@SpringBootApplication class Shop { public static void main(String[] args) {} }`,
      "src/main/java/Kept.java": controller("Kept", "cloud"),
      "src/main/java/Reset.java": controller("Reset", "dev"),
    },
  ],
])("a route that exists only in development is no work: %s", async (_, files) => {
  expect(await workIn(files)).toEqual(["/kept"]);
});

test.each([
  `process.env.NODE_ENV !== "test"`,
  `process.env.NODE_ENV === "development" || process.env.ALLOW_RESET`,
  `tenant.environment === "development"`,
  `!invoice.isProduction`,
])("a route under `%s` may exist in production", async (condition) => {
  expect(await workIn(express(`if (${condition}) { ${RESET} }`))).toContain("/reset");
});
