import type { Library } from "../../evaluate/signs";

const STATEMENTS = "query execute Exec";

/** Names that mean the same in every library, and in the wrappers that programs write around one. */
export const conventions: Library = {
  name: "Conventions",
  roots: [],
  signs: {
    begins: [
      {
        calls: "begin Begin beginTransaction BeginTransaction BeginTransactionAsync startTransaction start_transaction",
      },
      { calls: STATEMENTS, where: [{ of: ["(0)"], is: [/^\s*(BEGIN|START TRANSACTION)\b/i] }] },
    ],
    commits: [
      { calls: "commit Commit CommitAsync commitTransaction CommitTransaction* commit_transaction" },
      { calls: STATEMENTS, where: [{ of: ["(0)"], is: [/^\s*COMMIT\b/i] }] },
    ],
    "wraps-transaction": [
      { calls: "transaction Transaction withTransaction WithTransaction inTransaction begin atomic" },
      { annotation: "Transactional atomic" },
    ],
    "borrows-connection":
      "getConnection getconn createQueryRunner *Pool.connect *pool.connect *Pool.acquire *pool.acquire *pool.Acquire",
    "continues-request": "ServeHTTP doFilter call_next get_response next _next",
    "runs-after-commit": [
      { calls: "on_commit *_on_commit after_commit afterCommit AfterCommit runOnTransactionCommit" },
      { defines: "afterCommit" },
    ],
    "handles-stop": [{ calls: "on once signal add_signal_handler", where: [{ of: ["(0)"], is: ["SIGTERM"] }] }],
    drains: "close stop shutdown Shutdown",
  },
};
