import { csharp, go, java, javascript, python, ruby, type Files } from "./programs";

/** The same few uses of each common object mapper, on the models `Order` and `Line`. */
export interface Mapper {
  /** A route with this body. */
  program(body: string): Files;
  /** Stores an order, and then a line of it. `on` picks between how that is written alone and in a transaction. */
  create(on: (alone: string, inTransaction: string) => string): string;
  inTransaction(body: string): string;
  /** Queues a job that a worker of the same service takes. */
  queue: string;
  /** Loads `order`, with a lock on its row in the near miss. */
  load: string;
  /** Takes one from the quantity of `order`, and stores that. */
  takeOne: string;
}

const indented = (body: string): string => body.replace(/^/gm, "    ");

function node(imports: string, declarations: string, files: Files = {}): Pick<Mapper, "program" | "queue"> {
  const jobs = `const connection = { host: "cache" };
const jobs = new Queue("ship", { connection });
new Worker("ship", async () => { await db.query("SELECT * FROM orders"); }, { connection });`;
  return {
    program: (body) => ({
      ...javascript(body, {
        imports: `import { Queue, Worker } from "bullmq";\n${imports}`,
        declarations: `${jobs}\n${declarations}`,
      }),
      ...files,
    }),
    queue: `await jobs.add("ship", {});`,
  };
}

export const prisma: Mapper = {
  ...node(`import { PrismaClient } from "@prisma/client";`, "const prisma = new PrismaClient();", {
    "shop/prisma/schema.prisma": `datasource db {\nprovider = "postgresql"\nurl = "postgres://db/shop"\n}`,
  }),
  create: (on) => `await ${on("prisma", "tx")}.order.create({ data: {} });
await ${on("prisma", "tx")}.line.create({ data: {} });`,
  inTransaction: (body) => `await prisma.$transaction(async (tx) => {\n${body}\n});`,
  load: "const order = await prisma.order.findUniqueOrThrow({ where: { id: request.body.id } });",
  takeOne:
    "await prisma.order.update({ where: { id: order.id }, data: { quantity: «order.quantity - 1¦{ decrement: 1 }» } });",
};

const typeorm: Mapper = {
  ...node(
    `import { DataSource } from "typeorm";`,
    `const source = new DataSource({ type: "postgres", host: "db" });\nclass Order {}\nclass Line {}`,
  ),
  create: (on) => `await ${on("source.manager", "manager")}.insert(Order, {});
await ${on("source.manager", "manager")}.insert(Line, {});`,
  inTransaction: (body) => `await source.transaction(async (manager) => {\n${body}\n});`,
  load: `const order = await source.getRepository(Order).findOne({ where: { id: 1 }«¦, lock: { mode: "pessimistic_write" }» });`,
  takeOne: "order.quantity -= 1;\nawait source.getRepository(Order).save(order);",
};

const sequelize: Mapper = {
  ...node(
    `import { Sequelize } from "sequelize";`,
    `const orm = new Sequelize("postgres://db/shop");\nconst Order = orm.define("order", {});\nconst Line = orm.define("line", {});`,
  ),
  create: (on) => `await Order.create({}${on("", ", { transaction: t }")});
await Line.create({}${on("", ", { transaction: t }")});`,
  inTransaction: (body) => `await orm.transaction(async (t) => {\n${body}\n});`,
  load: "const order = await Order.findByPk(request.body.id«¦, { lock: true }»);",
  takeOne: "await order.update({ quantity: order.quantity - 1 });",
};

const knex: Mapper = {
  ...node(`import Knex from "knex";`, `const knex = Knex({ client: "pg", connection: "postgres://db/shop" });`),
  create: (on) => `await ${on("knex", "trx")}("orders").insert({});\nawait ${on("knex", "trx")}("lines").insert({});`,
  inTransaction: (body) => `await knex.transaction(async (trx) => {\n${body}\n});`,
  load: `const order = await knex("orders").where({ id: 1 })«¦.forUpdate()».first();`,
  takeOne: `await knex("orders").where({ id: 1 }).update({ quantity: order.quantity - 1 });`,
};

const drizzle: Mapper = {
  ...node(
    `import { drizzle } from "drizzle-orm/node-postgres";\nimport { pgTable } from "drizzle-orm/pg-core";`,
    `const orm = drizzle(db);\nconst orders = pgTable("orders", {});\nconst lines = pgTable("lines", {});`,
  ),
  create: (on) =>
    `await ${on("orm", "tx")}.insert(orders).values({});\nawait ${on("orm", "tx")}.insert(lines).values({});`,
  inTransaction: (body) => `await orm.transaction(async (tx) => {\n${body}\n});`,
  load: `const [order] = await orm.select().from(orders).where(eq(orders.id, 1))«¦.for("update")»;`,
  takeOne: "await orm.update(orders).set({ quantity: order.quantity - 1 }).where(eq(orders.id, 1));",
};

const CELERY = `from celery import Celery\njobs = Celery(broker="amqp://queue")\n@jobs.task\ndef ship():`;

export const django: Mapper = {
  program: (body) => ({
    ...python("pass"),
    "shop/requirements.txt": "django\npsycopg\ncelery\n",
    "shop/app.py": "",
    "shop/settings.py": `DATABASES = {"default": {"ENGINE": "django.db.backends.postgresql", "HOST": "db"}}`,
    "shop/models.py": "from django.db import models\nclass Order(models.Model): pass\nclass Line(models.Model): pass",
    "shop/urls.py": `from django.db import transaction
from django.urls import path
from models import Line, Order
${CELERY}
    Order.objects.first()
def place(request):
${indented(body)}
urlpatterns = [path("orders", place)]`,
  }),
  create: () => "order = Order.objects.create()\nLine.objects.create(order=order)",
  inTransaction: (body) => `with transaction.atomic():\n${indented(body)}`,
  queue: "ship.delay()",
  load: "order = Order.objects«¦.select_for_update()».get(pk=1)",
  takeOne: "order.quantity -= 1\norder.save()",
};

const sqlalchemy: Mapper = {
  program: (body) =>
    python(`session = Session(engine)\n${body}`, {
      imports:
        "from sqlalchemy import create_engine\nfrom sqlalchemy.orm import Session\nfrom models import Line, Order",
      declarations: `engine = create_engine("postgresql://db/shop")\n${CELERY}\n    Session(engine).query(Order).first()`,
    }),
  create: (on) =>
    `session.add(Order())\nsession.${on("commit", "flush")}()\nsession.add(Line())\nsession.${on("commit", "flush")}()`,
  inTransaction: (body) => `${body}\nsession.commit()`,
  queue: "ship.delay()",
  load: "order = session.get(Order, 1«¦, with_for_update=True»)",
  takeOne: "order.quantity -= 1\nsession.commit()",
};

const FAILS = "err != nil { http.Error(w, err.Error(), 500); return }";

function golang(imports: string, declarations: string): Pick<Mapper, "program" | "queue"> {
  return {
    program: (body) =>
      go(`if err := place(r.Context()); ${FAILS}`, {
        imports: `"github.com/hibiken/asynq"\n${imports}`,
        declarations: `type Order struct { Quantity int }
type Line struct {}
var jobs = asynq.NewClient(asynq.RedisClientOpt{Addr: "cache:6379"})
func ship(ctx context.Context, task *asynq.Task) error { _, err := db.Query("SELECT * FROM orders"); return err }
${declarations}
func place(ctx context.Context) error {\n${body}\nreturn nil\n}`,
        startup: `mux := asynq.NewServeMux()
mux.HandleFunc("ship", ship)
asynq.NewServer(asynq.RedisClientOpt{Addr: "cache:6379"}, asynq.Config{}).Start(mux)`,
      }),
    queue: `if _, err := jobs.Enqueue(asynq.NewTask("ship", nil)); err != nil { return err }`,
  };
}

export const gorm: Mapper = {
  ...golang(
    `"gorm.io/gorm"\n"gorm.io/driver/postgres"`,
    `var orm, _ = gorm.Open(postgres.Open("host=db dbname=shop"))`,
  ),
  create: (on) => `if err := ${on("orm", "tx")}.Create(&Order{}).Error; err != nil { return err }
if err := ${on("orm", "tx")}.Create(&Line{}).Error; err != nil { return err }`,
  inTransaction: (body) =>
    `if err := orm.Transaction(func(tx *gorm.DB) error {\n${body}\nreturn nil\n}); err != nil { return err }`,
  load: `var order Order\nif err := orm«¦.Clauses(clause.Locking{Strength: "UPDATE"})».First(&order, 1).Error; err != nil { return err }`,
  takeOne: "order.Quantity--\norm.Save(&order)",
};

const sqlx: Mapper = {
  ...golang(`"github.com/jmoiron/sqlx"`, `var store = sqlx.MustConnect("postgres", "postgres://db/shop")`),
  create: (
    on,
  ) => `if _, err := ${on("store", "tx")}.ExecContext(ctx, "INSERT INTO orders VALUES (1)"); err != nil { return err }
if _, err := ${on("store", "tx")}.ExecContext(ctx, "INSERT INTO lines VALUES (1)"); err != nil { return err }`,
  inTransaction: (body) => `tx := store.MustBegin()\ndefer tx.Rollback()\n${body}\ntx.Commit()`,
  load: `var order Order\nif err := store.GetContext(ctx, &order, "SELECT * FROM orders«¦ FOR UPDATE»"); err != nil { return err }`,
  takeOne: `store.ExecContext(ctx, "UPDATE orders SET quantity = $1", order.Quantity-1)`,
};

export const springData: Mapper = {
  program: (body) => ({
    ...java("work.place(id);", {
      imports: `import org.springframework.amqp.rabbit.annotation.RabbitListener;
import org.springframework.amqp.rabbit.core.RabbitTemplate;
import org.springframework.transaction.support.TransactionTemplate;`,
      bean: `@Autowired OrderRepository orders;
@Autowired LineRepository lines;
@Autowired RabbitTemplate jobs;
@Autowired TransactionTemplate template;
@RabbitListener(queues = "ship") public void ship(String id) { orders.findById(id); }
public void place(String id) {\n${body}\n}`,
    }),
    "shop/src/main/java/shop/Records.java": `package shop;
import jakarta.persistence.*;
import org.springframework.data.jpa.repository.*;
@Entity @lombok.Data class Order { @Id @GeneratedValue String id; int quantity; }
@Entity class Line { @Id @GeneratedValue String id; }
interface LineRepository extends JpaRepository<Line, String> {}
interface OrderRepository extends JpaRepository<Order, String> {
  «¦@Lock(LockModeType.PESSIMISTIC_WRITE)» Order findByCode(String code);
}`,
  }),
  create: () => "orders.save(new Order());\nlines.save(new Line());",
  inTransaction: (body) => `template.execute(status -> {\n${body}\nreturn null;\n});`,
  queue: `jobs.convertAndSend("ship", id);`,
  load: "Order order = orders.findByCode(id);",
  takeOne: "order.setQuantity(order.getQuantity() - 1);\norders.save(order);",
};

const entityFramework: Mapper = {
  program: (body) =>
    csharp("", {
      imports: "using Hangfire;\nusing Microsoft.EntityFrameworkCore;",
      services: `builder.Services.AddDbContext<ShopContext>(options => options.UseNpgsql("Host=db;Database=shop"));
builder.Services.AddHangfire(options => options.UseRedisStorage("cache:6379"));
builder.Services.AddHangfireServer();`,
      startup: `app.MapPut("/orders/{id}", async (int id, ShopContext context) => {\n${body}\n});`,
      declarations: `class Order { public int Quantity { get; set; } }
class Line {}
class Shipper(ShopContext context) { public async Task Ship() { await context.Orders.ToListAsync(); } }
class ShopContext : DbContext { public DbSet<Order> Orders { get; set; } public DbSet<Line> Lines { get; set; } }`,
    }),
  create: () => `context.Orders.Add(new Order());
await context.SaveChangesAsync();
context.Lines.Add(new Line());
await context.SaveChangesAsync();`,
  inTransaction: (body) =>
    `await using var transaction = await context.Database.BeginTransactionAsync();\n${body}\nawait transaction.CommitAsync();`,
  queue: "BackgroundJob.Enqueue<Shipper>(shipper => shipper.Ship());",
  load: `var order = await context.Orders«¦.FromSqlRaw("SELECT * FROM orders FOR UPDATE")».FirstAsync();`,
  takeOne: "order.Quantity--;\nawait context.SaveChangesAsync();",
};

const activeRecord: Mapper = {
  program: (body) => ({
    ...ruby(body, { declarations: "class Ship\ninclude Sidekiq::Job\ndef perform = Order.first\nend" }),
    "shop/config/initializers/sidekiq.rb": `Sidekiq.configure_client { |config| config.redis = { url: "redis://cache" } }`,
  }),
  create: () => "order = Order.create!\norder.lines.create!",
  inTransaction: (body) => `Order.transaction do\n${body}\nend`,
  queue: "Ship.perform_async",
  load: "order = Order«¦.lock».find(params[:id])",
  takeOne: "order.update!(quantity: order.quantity - 1)",
};

const MAPPERS: Record<string, Mapper> = {
  Prisma: prisma,
  TypeORM: typeorm,
  Sequelize: sequelize,
  Knex: knex,
  Drizzle: drizzle,
  Django: django,
  SQLAlchemy: sqlalchemy,
  GORM: gorm,
  sqlx,
  "Spring Data": springData,
  "Entity Framework": entityFramework,
  "Active Record": activeRecord,
};

export const alone = (spelling: string): string => spelling;
export const enlisted = (_alone: string, spelling: string): string => spelling;

/** One situation for each mapper. */
export function withEveryMapper(situation: string, write: (mapper: Mapper) => string): Record<string, Files> {
  return Object.fromEntries(
    Object.entries(MAPPERS).map(([name, mapper]) => [`${situation}, with ${name}`, mapper.program(write(mapper))]),
  );
}
