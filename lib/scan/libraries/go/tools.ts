import type { Library, Signs } from "../../evaluate/signs";

const NOTIFIES = "Notify NotifyContext";

function server(name: string, root: string, starts: string, signs: Signs = {}): Library {
  return {
    name,
    roots: [root],
    signs: { ...signs, serves: starts, blocks: starts, drains: [{ calls: "Shutdown*", byName: true }] },
  };
}

export const GO_TOOLS: Library[] = [
  { name: "context", roots: ["context"], signs: { "limits-context": "WithTimeout WithDeadline" } },
  {
    name: "os/signal",
    roots: ["os/signal"],
    signs: {
      // With no signal named, it takes them all. `os.Interrupt` alone is only Ctrl-C.
      "handles-stop": [
        { calls: NOTIFIES, where: [{ of: ["(1)"], is: [null] }] },
        ...["(1)", "(2)", "(3)", "(4)", "(5)"].map((signal) => ({
          calls: NOTIFIES,
          where: [{ of: [signal], mayBe: ["SIGTERM"] }],
        })),
      ],
    },
  },
  {
    name: "Run groups",
    roots: [],
    signs: {
      "stops-gracefully": [
        { imports: /graceful|oklog\/run|endless|uber\.org\/fx|controller-runtime|go-kratos|go-zero/ },
      ],
    },
  },
  server("Gin", "github.com/gin-gonic/gin", "Run", { "waits-for-clients": "Run" }),
  server("Echo", "github.com/labstack/echo", "Start"),
  server("Fiber", "github.com/gofiber/fiber", "Listen"),
  { name: "goose", roots: ["github.com/pressly/goose"], signs: { migrates: "Up UpContext" } },
  { name: "golang-migrate", roots: ["github.com/golang-migrate/migrate"], signs: { migrates: "Up" } },
];
