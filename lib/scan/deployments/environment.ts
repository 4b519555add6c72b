import type { Citation } from "@/lib/model/citation";
import type { Deployment } from "@/lib/model/deployment";
import { wordsIn } from "@/lib/model/name-hints";

type Environment = Deployment["environment"];
type Kind = NonNullable<Environment>["kind"];

/** Narrower words come first, so that `pre-prod` and `non-prod` are not taken for production. */
const KINDS: [Kind, RegExp][] = [
  [
    "non-production",
    /\b(non ?prod(uction)?|dev|devel|development|local|debug|ci|e2e|sandbox|minikube|gitpod|devcontainer|codespaces?|lint|integration|snapshots?)\b/,
  ],
  ["pre-production", /\b(pre ?prod(uction)?|staging|stage|stg|uat|qa)\b/],
  ["production", /\b(prod|production|prd)\b/],
];

/** `tests` alone or run together with its sort, as in `smoketests` and `testsuite`, but not `latest` or `testimonials`. */
const TEST_WORD =
  /^(unit|integration|functional|acceptance|regression|smoke|system|load|stress|perf|performance|api|ui|e2e)?test(s|ing)?(suites?|beds?|harness|env|infra|setup|stack|cases|data)?$/;

/** The environment that a deployment's own name states, as in `overlays/prod` or `compose.dev.yaml`. */
export function environmentNamed(name: string, citation: Citation): Environment {
  const words = name.toLowerCase().replace(/[^a-z0-9]+/g, " ");
  // A capital starts a word only for tests: `TestSuite` is one, and `DevOps` is not for development.
  if ([...words.split(" "), ...wordsIn(name)].some((word) => TEST_WORD.test(word)))
    return { kind: "non-production", citation };
  const [kind] = KINDS.find(([, pattern]) => pattern.test(words)) ?? [];
  return kind ? { kind, citation } : null;
}
