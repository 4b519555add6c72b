import { givesUpAfter, noRetry, noTimeout, triesInAll } from "../defaults";
import type { ClientLibrary } from "../../evaluate/library";
import { vendor } from "../targets";
import { CLIENT_LIMITS } from "./net-http";

/** A vendor's client that sends with the `http.Client` that it is given, or else with the default one. */
function overHttpClient(root: string, technology: string, operations: ClientLibrary["operations"]): ClientLibrary {
  const source = `https://pkg.go.dev/${root}`;
  return {
    ...vendor(technology),
    name: root.replace("github.com/", ""),
    roots: [root],
    operations,
    cancellable: true,
    timeout: noTimeout(source, CLIENT_LIMITS),
    retry: noRetry(source),
  };
}

/** A service of the client, and not a reply, whose fields have getters with the same names. */
function onServices(services: string, verbs: string): string {
  return services.replaceAll(/\S+/g, (service) => verbs.replaceAll(/\S+/g, `${service}.$&`));
}

const GITHUB_SERVICES = "Repositories Users Organizations PullRequests Issues Teams Git Apps Actions Checks";
const VAULT = "https://github.com/hashicorp/vault/blob/main/api/client.go";

const GITLAB = "https://github.com/xanzy/go-gitlab/blob/main/gitlab.go";
const GITLAB_SERVICES =
  "Projects Users Groups Commits Branches Tags MergeRequests Issues Repositories RepositoryFiles *Members";
const GO_GIT = "https://github.com/go-git/go-git/blob/v5.12.0/plumbing/transport/http/common.go";
const OPENAI = "https://github.com/openai/openai-go/blob/main/internal/requestconfig/requestconfig.go";
const KUBERNETES = "https://github.com/kubernetes/client-go/blob/master/rest/request.go";
const FORGE_VERBS = "Get* List* Search* Create* Edit* Update* Delete*";

export const HOSTED_SERVICES: ClientLibrary[] = [
  {
    ...overHttpClient("code.gitea.io/sdk/gitea", "gitea", { verb: onServices("*Client", FORGE_VERBS) }),
    address: ["NewClient(0)"],
  },
  {
    ...overHttpClient("github.com/xanzy/go-gitlab", "gitlab", {
      verb: onServices(GITLAB_SERVICES, `${FORGE_VERBS} Set*`),
    }),
    roots: ["github.com/xanzy/go-gitlab", "gitlab.com/gitlab-org/api/client-go"],
    retry: triesInAll(6, GITLAB, { options: ["WithCustomRetryMax(0)"] }),
  },
  {
    ...overHttpClient("github.com/openai/openai-go", "openai", { read: "New NewStreaming" }),
    address: ["WithBaseURL(0)"],
    timeout: {
      ...noTimeout(OPENAI, ["WithRequestTimeout(0) ns", ...CLIENT_LIMITS]),
      since: {
        package: "github.com/openai/openai-go",
        version: "3.33.0",
        default: 600_000,
        note: "It waits 10 minutes for a reply to begin.",
      },
    },
    retry: triesInAll(3, OPENAI, { options: ["WithMaxRetries(0)"], backoff: "exponential", jitter: true }),
  },
  overHttpClient("github.com/sashabaranov/go-openai", "openai", { read: "Create* ListModels" }),
  overHttpClient("google.golang.org/genai", "gemini", { read: "GenerateContent* EmbedContent Send*" }),
  {
    ...overHttpClient("github.com/docker/docker/client", "docker", { unknown: "Container* Image* Network* Volume*" }),
    roots: ["github.com/docker/docker/client", "github.com/moby/moby/client"],
    timeout: noTimeout("https://github.com/moby/moby/blob/master/client/client.go", [
      "WithTimeout(0) ns",
      ...CLIENT_LIMITS,
    ]),
  },
  {
    ...overHttpClient("k8s.io/client-go/kubernetes", "kubernetes", {
      verb: "Get List Create Update* Patch Apply Delete*",
    }),
    ignores: "GetLogs",
    roots: ["k8s.io/client-go/kubernetes", "k8s.io/client-go/dynamic"],
    timeout: noTimeout(KUBERNETES, [".Timeout ns"]),
    retry: triesInAll(11, KUBERNETES, {
      only: "Get List",
      note: "It repeats a read whose connection was reset, up to ten times.",
    }),
  },
  {
    ...overHttpClient("github.com/SherClockHolmes/webpush-go", "web-push", { write: "SendNotification*" }),
    // Each subscription names its own server.
    target: undefined,
  },
  overHttpClient("github.com/google/go-github", "github", {
    verb: onServices(GITHUB_SERVICES, "Get* List* Compare* Create* Edit* Update* Delete*"),
  }),
  {
    ...overHttpClient("github.com/go-git/go-git", "git", {
      read: "Clone CloneContext PlainClone PlainCloneContext Fetch FetchContext Pull PullContext ListContext",
      write: "Push PushContext",
    }),
    name: "go-git",
    continues: "*Clone*",
    timeout: noTimeout(GO_GIT),
    advice: { bound: "call the method whose name ends in `Context`, with a context from `context.WithTimeout`" },
  },
  {
    ...overHttpClient("github.com/sendgrid/sendgrid-go", "sendgrid", {
      write: "Send SendWithContext API MakeRequest*",
    }),
    signs: { "returns-any-status": "*" },
  },
  overHttpClient("github.com/slack-go/slack", "slack", { write: "PostMessage* PostWebhook* UpdateMessage*" }),
  {
    name: "hashicorp/vault",
    roots: ["github.com/hashicorp/vault/api"],
    protocol: "http",
    target: { kind: "service", technology: "vault" },
    operations: { verb: "Logical.Read* Logical.Write* Logical.List* Logical.Delete* KVv*.Get KVv*.Put Login" },
    address: [".Address", "SetAddress(0)"],
    addressSettings: ["VAULT_ADDR"],
    cancellable: true,
    timeout: givesUpAfter(60_000, VAULT, [".Timeout ns", "SetClientTimeout(0) ns"]),
    retry: triesInAll(3, VAULT, { options: [".MaxRetries", "SetMaxRetries(0)"] }),
  },
];
