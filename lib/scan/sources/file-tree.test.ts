import { describe, expect, it } from "vitest";
import { memoryTree } from "../testing/memory-tree";

const TEXT = "name: café\nport: 80\n";

describe("reading a file", () => {
  it.each([
    ["UTF-8 with a mark", Buffer.from(`\ufeff${TEXT}`)],
    ["UTF-16 with a mark", Buffer.from(`\ufeff${TEXT}`, "utf16le")],
    ["big-endian UTF-16", Buffer.from(`\ufeff${TEXT}`, "utf16le").swap16()],
    ["CRLF", TEXT.replaceAll("\n", "\r\n")],
    ["CR", TEXT.replaceAll("\n", "\r")],
  ])("gives the same text from %s", (_name, content) => expect(memoryTree({ a: content }).read("a")).toBe(TEXT));

  it("loses only the accented letters of a file in an older code page", () => {
    expect(memoryTree({ a: Buffer.from(TEXT, "latin1") }).read("a")).toBe("name: caf\ufffd\nport: 80\n");
  });

  it.each([
    ["binary", Buffer.from([137, 80, 0, 0, 0, 13, 73, 72])],
    ["UTF-16 without a byte order mark", Buffer.from(TEXT, "utf16le")],
    ["minified", "a();".repeat(5000)],
    ["larger than", "\n".repeat(6 << 20)],
  ])("records that it is %s", (reason, content) => {
    const tree = memoryTree({ "app.js": content });
    expect(tree.read("app.js")).toBeNull();
    expect(tree.skipped).toMatchObject([{ file: "app.js", reason: expect.stringContaining(reason) }]);
  });
});

describe("a file's role", () => {
  const roleOf = (path, others = { "main.go": "" }) =>
    memoryTree({ ...others, [path]: "" }).files.find((file) => file.path === path).role;

  it.each([
    ["api/src/main/java/org/acme/samples/Shop.java", "product"],
    ["web/src/app/examples/route.ts", "product"],
    ["api/routes/example/index.js", "product"],
    ["web/src/app/generated/prisma/client.ts", "generated"],
    ["workshop/start/app.js", "sample"],
    ["services/workshop/app.js", "product"],
    ["src/Contest.cs", "product"],
    ["api/src/test/java/org/acme/Helper.java", "test"],
    ["Shop.UnitTests/Cart.cs", "test"],
    ["api/cart_test.go", "test"],
    ["examples/demo/app.js", "sample"],
    ["lib/orders/testing/fake-store.ts", "test"],
    ["bench/load.ts", "test"],
    ["api/shop.pb.go", "generated"],
    ["vendor/pg/conn.go", "vendored"],
    ["Web/wwwroot/lib/jquery/jquery.js", "vendored"],
  ])("of %s is %s", (path, role) => expect(roleOf(path)).toBe(role));

  it("is product under samples/ when the repository has nothing else", () => {
    expect(roleOf("samples/shop/app.js", { "README.md": "" })).toBe("product");
    expect(roleOf("samples/shop/tests/app.js", {})).toBe("test");
  });
});
