import { csharp, go, java, javascript, python, ruby, type Files } from "./programs";

/** The same few statements in each language, for rules that turn on their order and not on their spelling. */
export interface Dialect {
  program(handler: string): Files;
  /** A POST whose failure ends the request. */
  post(url: string): string;
  get(url: string): string;
  sql(statement: string): string;
  /** Runs a statement, logs its failure and goes on. */
  survive(statement: string): string;
  /** Repeats a POST until it succeeds. */
  retry(url: string, loop: { limit: "none" | number; pause: boolean }): string;
}

const GO_RETURN = " {\n  http.Error(w, err.Error(), 500)\n  return\n}";

const DIALECTS: Record<string, Dialect> = {
  JavaScript: {
    program: javascript,
    post: (url) => `if (!(await fetch("${url}", { method: "POST" })).ok) throw new Error("refused");`,
    get: (url) => `await fetch("${url}");`,
    sql: (statement) => `await db.query("${statement}");`,
    survive: (statement) => `try { ${statement} } catch (error) { console.error(error); }`,
    retry: (
      url,
      { limit, pause },
    ) => `for (let attempt = 0; ${limit === "none" ? "" : `attempt < ${limit}`}; attempt++) {
      try { await fetch("${url}", { method: "POST" }); break; }
      catch (error) { ${pause ? "await sleep(Math.random() * 100 * 2 ** attempt);" : "console.error(error);"} }
    }`,
  },
  Go: {
    program: go,
    post: (url) =>
      `if reply, err := http.Post("${url}", "application/json", r.Body); err != nil || reply.StatusCode > 299${GO_RETURN}`,
    get: (url) => `if _, err := http.Get("${url}"); err != nil${GO_RETURN}`,
    sql: (statement) => `if _, err := db.Exec("${statement}"); err != nil${GO_RETURN}`,
    survive: (statement) => statement.replace(GO_RETURN, " {\n  log.Print(err)\n}"),
    retry: (url, { limit, pause }) => `for attempt := 0; ${limit === "none" ? "" : `attempt < ${limit}`}; attempt++ {
      _, err := http.Post("${url}", "application/json", r.Body)
      if err == nil { break }
      ${pause ? "time.Sleep(rand.N(time.Second << attempt))" : "log.Print(err)"}
    }`,
  },
  Python: {
    program: python,
    post: (url) => `requests.post("${url}").raise_for_status()`,
    get: (url) => `requests.get("${url}")`,
    sql: (statement) => `db.execute("${statement}")`,
    survive: (statement) => `try:\n    ${statement}\nexcept Exception as error:\n    logging.error(error)`,
    retry: (
      url,
      { limit, pause },
    ) => `${limit === "none" ? "attempt = 0\nwhile True" : `for attempt in range(${limit})`}:
    try:
        requests.post("${url}")
        break
    except Exception as error:
        ${pause ? "time.sleep(random.random() * 2 ** attempt)" : "logging.error(error)"}`,
  },
  Java: {
    program: java,
    post: (url) => `http.postForObject("${url}", id, String.class);`,
    get: (url) => `http.getForObject("${url}", String.class);`,
    sql: (statement) => `db.update("${statement}");`,
    survive: (statement) => `try { ${statement} } catch (Exception error) { log.error("failed", error); }`,
    retry: (
      url,
      { limit, pause },
    ) => `for (int attempt = 0; ${limit === "none" ? "" : `attempt < ${limit}`}; attempt++) {
      try { http.postForObject("${url}", id, String.class); break; }
      catch (Exception error) { ${pause ? "Thread.sleep((long) (Math.random() * Math.pow(2, attempt)));" : `log.error("failed", error);`} }
    }`,
  },
  "C#": {
    program: csharp,
    post: (url) => `(await http.PostAsync("${url}", null)).EnsureSuccessStatusCode();`,
    get: (url) => `await http.GetAsync("${url}");`,
    sql: (statement) => `await db.ExecuteAsync("${statement}");`,
    survive: (statement) => `try { ${statement} } catch (Exception error) { Console.WriteLine(error); }`,
    retry: (
      url,
      { limit, pause },
    ) => `for (var attempt = 0; ${limit === "none" ? "" : `attempt < ${limit}`}; attempt++) {
      try { await http.PostAsync("${url}", null); break; }
      catch (Exception error) { ${pause ? "await Task.Delay(Random.Shared.Next(100) * (int)Math.Pow(2, attempt));" : "Console.WriteLine(error);"} }
    }`,
  },
  Ruby: {
    program: ruby,
    post: (url) => `Net::HTTP.post(URI("${url}"), "").value`,
    get: (url) => `Faraday.get("${url}")`,
    sql: (statement) => `ActiveRecord::Base.connection.execute("${statement}")`,
    survive: (statement) => `begin\n${statement}\nrescue => error\nRails.logger.error(error)\nend`,
    retry: (url, { limit, pause }) => `attempt = 0
      begin
        Faraday.post("${url}")
      rescue Faraday::Error
        attempt += 1
        ${pause ? "sleep(rand * 2**attempt)" : ""}
        ${limit === "none" ? "retry" : `retry if attempt < ${limit}\nraise`}
      end`,
  },
};

export const CHARGE = "http://payments/charges";
export const SHIP = "http://shipping/shipments";
export const INSERT = "INSERT INTO orders (id) VALUES (1)";

/** One situation for each language. */
export function inEveryLanguage(situation: string, write: (dialect: Dialect) => Files): Record<string, Files> {
  return Object.fromEntries(
    Object.entries(DIALECTS).map(([name, dialect]) => [`${situation}, in ${name}`, write(dialect)]),
  );
}

export function either(weak: string, sound: string): string {
  return `«${weak}¦${sound}»`;
}
