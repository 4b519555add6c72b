import type { Library } from "../../evaluate/signs";

/** Puma and the job runners handle the stop signal themselves, so none has a sign of serving. */
export const RUBY_TOOLS: Library[] = [
  {
    name: "Ruby",
    roots: [],
    signs: { "handles-stop": [{ calls: "trap", where: [{ of: ["(0)"], mayBe: ["TERM", "SIGTERM"] }] }] },
  },
  {
    name: "Rails",
    roots: [],
    signs: {
      "wraps-transaction": "with_lock",
      "runs-after-commit": "after_all_transactions_commit",
      "publishes-after-commit": [
        { calls: "transactional_push!", byName: true },
        { option: "enqueue_after_transaction_commit", is: [true, "always"] },
      ],
    },
  },
];
