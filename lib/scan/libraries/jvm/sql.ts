import { UNDETERMINED, noRetry, noTimeout } from "../defaults";
import type { ClientLibrary, Limit } from "../../evaluate/library";
import { classes, enterpriseClasses } from "./roots";

const SOURCE = "socketTimeout in pgJDBC's PGProperty.java and Connector/J's PropertyDefinitions.java";

const timeout: Limit = {
  ...noTimeout(SOURCE, ["setQueryTimeout(0) s", "setNetworkTimeout(1)", "(*).timeout s"]),
  settings: [
    "spring.jdbc.template.query-timeout s",
    "spring.jpa.properties.jakarta.persistence.query.timeout",
    "spring.jpa.properties.javax.persistence.query.timeout",
    "spring.transaction.default-timeout s",
    "mybatis.configuration.default-statement-timeout s",
  ],
};

const SQL = {
  protocol: "sql",
  target: { kind: "datastore", technology: null },
  address: ["DriverManager.getConnection|setJdbcUrl|setUrl|url|DriverManagerDataSource(0)", ".jdbcUrl"],
  failures:
    "SQLException DataAccessException *ResourceFailureException PersistenceException HibernateException JpaSystemException",
  timeout,
  retry: noRetry("JDBC drivers"),
  advice: { bound: "set a query timeout, and the driver's socket timeout" },
} satisfies Partial<ClientLibrary>;

export const jdbc: ClientLibrary = {
  ...SQL,
  name: "JDBC",
  roots: [
    ...classes("java.sql", "DriverManager Connection Statement PreparedStatement CallableStatement"),
    ...classes("com.zaxxer.hikari", "HikariDataSource HikariConfig"),
    ...classes(
      "org.springframework.jdbc.core",
      "JdbcTemplate JdbcOperations simple.JdbcClient simple.SimpleJdbcInsert simple.SimpleJdbcCall",
    ),
    ...classes("org.springframework.jdbc.core.namedparam", "NamedParameterJdbcTemplate NamedParameterJdbcOperations"),
    "org.springframework.jdbc.datasource.DriverManagerDataSource",
    "org.springframework.r2dbc.core.DatabaseClient",
    "org.springframework.boot.jdbc.DataSourceBuilder",
    "javax.sql.DataSource",
    "org.apache.commons.dbutils.QueryRunner",
  ],
  connectTimeout: UNDETERMINED,
  operations: {
    connect: "DriverManager.getConnection",
    statement:
      "execute executeQuery executeUpdate executeLarge* executeBatch executeAndReturnKey* query queryFor* update batchUpdate sql.fetch",
  },
  subject: ["prepareStatement|prepareCall|sql(0)", "(0)"],
  signs: { "opens-single-connection": "DriverManager.getConnection" },
};

export const jpa: ClientLibrary = {
  ...SQL,
  name: "JPA",
  roots: [
    ...enterpriseClasses("persistence", "EntityManager EntityManagerFactory Query TypedQuery"),
    ...classes("org.hibernate", "Session StatelessSession SessionFactory Query Criteria query.Query query.NativeQuery"),
    ...classes("com.querydsl.jpa.impl", "JPAQueryFactory JPAQuery"),
    "io.dropwizard.hibernate.AbstractDAO",
  ],
  operations: {
    read: "find refresh getResultList getSingleResult* getResultStream uniqueResult* list scroll fetch fetchOne fetchFirst fetchCount fetchResults *Session.get AbstractDAO.get",
    write: "persist merge remove save saveOrUpdate *Session.update *Session.delete flush execute executeUpdate",
  },
};

export const jooq: ClientLibrary = {
  ...SQL,
  name: "jOOQ",
  roots: classes("org.jooq", "DSLContext impl.DSL.using impl.DefaultDSLContext"),
  operations: { read: "fetch*", write: "execute store newRecord.insert newRecord.update" },
};

export const jdbi: ClientLibrary = {
  ...SQL,
  name: "Jdbi",
  roots: [...classes("org.jdbi.v3.core", "Jdbi Handle"), ...classes("org.skife.jdbi.v2", "DBI IDBI Handle")],
  operations: { read: "list first one findFirst findOne findOnly", statement: "execute executeAndReturnGeneratedKeys" },
  subject: ["createQuery|createUpdate|createStatement|select(0)", "execute(0)"],
};

export const myBatisSession: ClientLibrary = {
  ...SQL,
  name: "MyBatis session",
  roots: [
    ...classes("org.apache.ibatis.session", "SqlSession SqlSessionFactory"),
    "org.mybatis.spring.SqlSessionTemplate",
  ],
  operations: { read: "select*", write: "insert update delete" },
};

/** For the methods of a repository or mapper interface, which a framework implements. */
export const sqlRepository: ClientLibrary = { ...SQL, name: "SQL repository", roots: [], operations: {} };
