/**
 * The words that the scan and the audit take as hints, where no structure tells. What rests on one is `inferred`.
 * None is tried on the name of a service, but for the tools of the trade in `SUPPORT_NAME` and `LOAD_TOOL`, and to tell
 * apart the workloads that run one image.
 */

/** `placeOrderAsync`, `place_order` and `POST /place-order` all give lower-case words. */
export function wordsIn(name: string): string[] {
  return name
    .replace(/([a-z\d])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^a-z\d]+/)
    .filter(Boolean);
}

/** The words of a function's own name, without those of its class: `Orders.saveAll` gives `save` and `all`. */
export function ownWordsOf(functionName: string): string[] {
  return wordsIn(functionName.split(".").at(-1) ?? "");
}

// Of an operation or a function.
export const READING_VERB =
  /^(get\w*|list|find|fetch|search|query|lookup|read|load|quote|convert|validate|verify|check|preview|retrieve|ping)$/;
/** The end of a path that only answers a question, though it is asked by POST. */
export const ASKING_WORD =
  /(verify|verification|validation|introspect|captcha|assessments|userinfo|search|graphql|^token)$/;
/** An operation whose answer is meant to come only when there is news. */
export const WAITING_WORD = /^(next|wait|watch|poll|listen|subscribe|stream)$/;
export const PROBING_WORD = /^(test|ping|probe|preview|validate|verify)$/;
export const UNDOING_WORD = /^(refunds?|cancel|compensate|rollback|revert|undo|void|release|reverse|outbox|saga)$/;
export const PAYMENT_WORD = /^(charges?|pay|payments?|payouts?|purchases?|refunds?|capture|debits?|withdraw(al)?s?)$/;
export const SETTINGS_WORD = /^(update|methods?|settings|customers?|cancel|delete|attach|detach)$/;
export const NOTICE_WORD = /^(e?mails?|smtp|sms|notify|notifications?|confirmations?)$/;
/** What is as well done twice as once. */
export const REPEATABLE_WORD = /^(purge|invalidat(e|ions?)|evict|refresh|reload|revoke|sync|ping|heartbeat)$/;
export const LOOKS_FOR_REPEATS = /idempot|dedup|duplicate|processed|inbox|exists|setnx/i;

// Of a write that is about the work, and is not the work: the operation itself, and a function that leads to it.
export const BOOKKEEPING =
  /\b(rate ?limits?|audit|logs?|metrics?|stats?|analytics|telemetry|heartbeat|last seen|expire|lock|(update|delete) sessions?|sessions? (update|create|delete))\b/;
/** Making a place for data, where there is none yet. */
export const SETS_UP =
  /\b(if not exists|ensure|migrate|(make|create) (bucket|container|index)|(declare|assert) (queue|exchange))\b/;
export const BOOKKEEPER =
  /\b(audit logs?|metrics?|analytics|telemetry|track|rate limit|last (seen|used)|authenticate)\b/;

export const RATE_LIMITER = /\b(rate ?limit|throttl)/;

/** Outside parties that only carry messages to people. */
export const NOTICE_VENDOR = /^(sendgrid|twilio|resend|slack|discord|telegram|whatsapp|pagerduty|opsgenie)$/;

export const STORE_PROTOCOL = /sql|postgres|mongo|redis|cosmos|dynamo|cassandra|blob|s3|elastic/;

export const HEALTH_ROUTE =
  /(^|[\s/._-])(health(z|check)?|livez?|liveness|alive|readyz?|readiness|ping|metrics)([/.]|$)/i;

/** An environment or a profile that is never production. */
export const DEVELOPMENT_MODE = /^(dev|development|local|test|testing|debug)$/i;

/** A host that stands in for a real one while software is tried out. */
export const TEST_HOST = /(?:^|[.-])(?:qa|uat|test(?:ing)?|sandbox|staging)\d*[.-]|^(?:www\.)?example\./i;

/** Programs that load, seed, test, document or watch a system. */
export const SUPPORT_NAME =
  /\b(load ?(gen(erator)?|test(s|er|ing)?)|locust|k6|jmeter|gatling|(traffic|data) ?generator|simulator|seed(er)?|migrat(e|or|ions?)( service| job)?$|init$|e2e|tests?|sut|cypress|playwright|storybook|docs|benchmarks?|turbine|hystrix|otel ?collector|opentelemetry ?collector|opamp|grafana|prometheus|jaeger|zipkin|kibana|exporter)\b/;
/** Of a workload that runs the same image as another: it sets that one up, or is only there to be inherited from. */
export const CHORE_NAME =
  /\b(init|setup|bootstrap|create\w*|seed(er)?|migrat(e|or|ions?)|backups?|dump|restore|cli|client)\b|\b(base|common|template)$/;
/** The same, of its name or its command: it takes work from a queue, or starts work by the clock. */
export const WORKER_WORD = /\b(workers?|jobs?|queues?|consumers?|sidekiq|resque|horizon|background)\b/;
export const SCHEDULER_WORD = /\b(schedul(e|er)|beat|cron|clock(work)?)\b/;
export const LOAD_TOOL = /(?:^|[-_/])(?:load(?![-_]?balanc|er)|locust|k6|traffic[-_]?gen|simulat|stress)/i;

// Of a base type whose classes the service's own runner or bus picks by name, and of the method that it calls.
export const JOB_TYPE = /(?:Job|Task|JobRunner|BusinessStep)(?:Base)?$|^(?:job|task)s?\.Interface$/;
export const JOB_FOLDER = /(?:^|\/)(?:jobs|tasks|cron)\//;
export const HANDLER_TYPE = /(?:Command|Request)\w*Handler$/;
export const RUNNING_METHOD = /^(?:run|execute|perform|work|handle|process)(?:Command|Job|Task)?(?:Async)?$/i;

// Of an entry point's name, where it says what the work is about.
/** What is done, or how it is served, as opposed to what it is done to. */
export const NO_SUBJECT =
  /^(get|list|all|by|id|ids|find|count|create|add|new|save|edit|update|set|upsert|delete|remove|info|details?|data|index|view|handler?|services?|controllers?|router|query|mutation|command|step|tasklet|queue|job|task|public|common|core|app|web|self|me|my|of|to|for|and)$/;
/** Every product has these, so they do not tell what one is for. */
export const UNIVERSAL_SUBJECT =
  /^(users?|accounts?|profiles?|sessions?|teams?|org(ani[sz]ation)?s?|workspaces?|tenants?|projects?|members?(hips?)?|groups?|roles?|permissions?|polic(y|ies)|invit(e|ation)s?|billing|keys?|e?mails?|notifications?|logs?)$/;
/** Status pages, and the chores of administering or tidying a system. */
export const CHORE_WORD =
  /^(admin|internal|debug|dev|test|demo|dummy|sample|seed|setup|install|migrat(e|ions?)|backfill|maintenance|clean(up|er)?|purge|prune|settings?|config(uration)?s?|preferences?|version|stat(istic)?s|swagger|openapi|docs)$/;
/** The folder of an entry point that serves the staff, and not the product's users. */
export const BACK_OFFICE_FOLDER = /(?:^|[/._-])(?:admin|back[-_]?office)\//i;
export const SIGNS_IN = /\b(log ?in|sign ?in|(connect|oauth2?) token)$/;
export const REMOVING_WORD =
  /^(delete|deletion|remove|destroy|revoke|archive|restore|cancel|terminate|void|undo|bulk)$/;
export const VIEWING_WORD = /^(get|list|find|search|all|by)$/;
export const SIDE_WORD = /^(batch|update|edit|rename|duplicate|copy|clone|import|export|test|preview)$/;

/** Of a program that nothing deploys: the folders and the names that teams give to what only builds or sets up. */
export const TOOLING_FOLDER =
  /(^|\/)(\.[^/]+|tools?|tooling|scripts?|hack|gen|generate|magefiles|utils?|utilities|build|make|dev|ci|perf|contrib|codemods?|fuzz)(\/|$)|^(www|website)\//i;
export const TOOL_NAME =
  /^(gen|protoc|mock|fake|stub)\b|^create .* app$|\b(ci|cli|tools?|codegen|swagger|scaffold|lint(er)?|installer|setup|migrator|playground|demo|examples?|samples?|mocks?|documentation|doc|website|marketing|landing( page)?|homepage)$/;
