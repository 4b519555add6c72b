import type { Cases } from "../cases";
import { alone, enlisted, gorm, prisma, withEveryMapper } from "../mappers";
import { csharp, go, java, javascript, python, type Files } from "../programs";
import { INSERT, either } from "../statements";

const LINES = "INSERT INTO lines (id) VALUES (1)";
const OR_RETURN = "err != nil { http.Error(w, err.Error(), 500); return }";

function django(view: string, settings = ""): Files {
  return {
    ...python("pass"),
    "shop/requirements.txt": "django\npsycopg\n",
    "shop/app.py": "",
    "shop/settings.py": `DATABASES = {"default": {"ENGINE": "django.db.backends.postgresql", "HOST": "db", ${settings}}}`,
    "shop/models.py": `from django.db import models
class Order(models.Model): pass
class Line(models.Model): pass`,
    "shop/urls.py": `from django.db import transaction
from django.urls import path
from models import Line, Order
${view}
def place(request):
    order = Order.objects.create()
    Line.objects.create(order=order)
urlpatterns = [path("orders", place)]`,
  };
}

export const cases: Cases[] = [
  {
    check: "separate-commits",
    decides: { dependency: "db", severity: "high", facts: { leaves: "half-built" } },
    situations: {
      pg: javascript(`«¦await db.query("BEGIN");»
      await db.query("${INSERT}");
      await db.query("${LINES}");
      «¦await db.query("COMMIT");»`),
      "two queries, but not a list for a transaction": javascript(
        `await «Promise.all¦transaction»([\ndb.query("${INSERT}"),\ndb.query("${LINES}")]);`,
      ),
      "database/sql": go(`«¦tx, _ := db.Begin()»
      if _, err := «db¦tx».Exec("${INSERT}"); ${OR_RETURN}
      if _, err := «db¦tx».Exec("${LINES}"); ${OR_RETURN}
      «¦tx.Commit()»`),
      "Django, but not with atomic": django("«¦@transaction.atomic»"),
      "Django, but not with a transaction around every request": django("", `"ATOMIC_REQUESTS": «False¦True»`),
      Spring: java("work.store();", {
        imports: "import org.springframework.transaction.annotation.Transactional;",
        bean: `«¦@Transactional» public void store() {\ndb.update("${INSERT}");\ndb.update("${LINES}"); }`,
      }),
      "Spring, but not with the annotation on an interface": java("ledger.store();", {
        imports: `import org.springframework.transaction.annotation.Transactional;
        interface Ledger { «¦@Transactional» void store(); }
        @org.springframework.stereotype.Service class SqlLedger implements Ledger {
          @Autowired JdbcTemplate db;
          public void store() {\ndb.update("${INSERT}");\ndb.update("${LINES}"); }
        }`,
        declarations: "@Autowired Ledger ledger;",
      }),
      Dapper: csharp(`«¦using var scope = new TransactionScope();»
      await db.ExecuteAsync("${INSERT}");
      await db.ExecuteAsync("${LINES}");
      «¦scope.Complete();»`),
      "two writes, but not when a catch takes the first back": javascript(`await db.query("${INSERT}");
      try { await db.query("${LINES}"); }
      catch (error) { «¦await db.query("DELETE FROM orders");» throw error; }`),
    },
  },
  {
    check: "separate-commits",
    decides: { facts: { leaves: "missing" } },
    situations: {
      "a delete before its replacement, but not in place of it": javascript(
        `if (request.body.replace) { await db.query("DELETE FROM lines"); «¦return;» }\nawait db.query("${LINES}");`,
      ),
    },
  },
  {
    check: "separate-commits",
    decides: { dependency: "db" },
    situations: withEveryMapper("an order and its line", (mapper) =>
      either(mapper.create(alone), mapper.inTransaction(mapper.create(enlisted))),
    ),
  },
  {
    check: "separate-commits",
    decides: { dependency: "db" },
    situations: {
      "a Go handler under a middleware": go("place(w, r)", {
        declarations: `func place(w http.ResponseWriter, r *http.Request) {
          if _, err := db.Exec("${INSERT}"); ${OR_RETURN}
          «if _, err := db.Exec("${LINES}"); ${OR_RETURN}¦»
        }`,
      }),
    },
  },
  {
    check: "stray-write",
    decides: { dependency: "db", severity: "high" },
    situations: {
      "Prisma's client in place of its transaction": prisma.program(
        prisma.inTransaction("await tx.order.create({});\nawait «prisma¦tx».line.create({});"),
      ),
      "GORM's": gorm.program(gorm.inTransaction("tx.Create(&Order{})\n«orm¦tx».Create(&Line{})")),
      "database/sql's": go(`tx, _ := db.Begin()\ntx.Exec("${INSERT}")\n«db¦tx».Exec("${LINES}")\ntx.Commit()`),
    },
  },
];
