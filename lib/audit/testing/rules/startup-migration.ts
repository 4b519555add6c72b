import type { Cases } from "../cases";
import { go, java, javascript, python } from "../programs";
import { records } from "../records";
import { INSERT } from "../statements";

export const cases: Cases[] = [
  {
    check: "schema-at-start",
    decides: { facts: { drops: true } },
    situations: {
      Sequelize: javascript("", {
        imports: `import { Sequelize } from "sequelize";`,
        startup: `await new Sequelize("postgres://db/shop").sync(«{ force: true }¦»);`,
      }),
      SQLAlchemy: python("pass", {
        startup: `import sqlalchemy\n«¦if app.debug:\n    »Base.metadata.drop_all(engine)`,
      }),
      Hibernate: java(`db.update("${INSERT}");`, { settings: "spring.jpa.hibernate.ddl-auto=«create-drop¦validate»" }),
    },
  },
  {
    check: "schema-at-start",
    decides: { facts: { drops: false } },
    situations: {
      GORM: go("", {
        imports: `"gorm.io/gorm"\n"gorm.io/driver/postgres"`,
        startup: `orm, _ := gorm.Open(postgres.Open("host=db"))\n«¦if len(os.Args) > 1 {» orm.AutoMigrate(&Order{}) «¦}»`,
      }),
      goose: go("", { imports: `"github.com/pressly/goose/v3"`, startup: `goose.«Up¦Status»(db, "migrations")` }),
      Knex: javascript("", {
        imports: `import knex from "knex";`,
        startup: `await knex({ client: "pg" }).migrate.«latest¦list»();`,
      }),
      "Hibernate's update": java(`db.update("${INSERT}");`, {
        settings: "spring.jpa.hibernate.ddl-auto=«update¦none»",
      }),
      "Entity Framework": records.csharp(
        "",
        "«¦if (app.Environment.IsDevelopment()) »app.Services.GetRequiredService<ShopContext>().Database.Migrate();",
      ),
    },
  },
  {
    check: "schema-at-start",
    decides: { facts: { trait: { subject: "alembic upgrade" } } },
    situations: {
      "a start script, but not where it must be switched on": {
        ...python("pass"),
        "shop/Dockerfile": `FROM python:3.12\nCMD ["./start.sh"]\n`,
        "shop/start.sh": `if [ "$MIGRATE" «!= no¦= yes» ]; then\n  alembic upgrade head\nfi\nexec gunicorn app:app\n`,
      },
    },
  },
];
