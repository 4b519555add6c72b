import { UNDETERMINED, givesUpAfter, noRetry, noTimeout, triesInAll } from "../defaults";
import type { ClientLibrary } from "../../evaluate/library";
import { DIRECTORY, MAILBOX, MAIL_SERVER, vendor } from "../targets";
import { OUTAGES } from "./failures";
import { faraday } from "./http";

const AWS = "aws/aws-sdk-ruby, net_http/connection_pool.rb and plugins/retry_errors.rb";

function aws(
  id: string,
  kind: "datastore" | "broker" | "external",
  operations: ClientLibrary["operations"],
): ClientLibrary {
  return {
    name: `Aws::${id}`,
    roots: [`Aws.${id}`],
    protocol: "http",
    target: { kind, technology: id.toLowerCase() },
    operations,
    address: [".endpoint"],
    timeout: givesUpAfter(60_000, AWS, [".http_read_timeout s"]),
    retry: triesInAll(4, AWS, { options: [".retry_limit"], attemptOptions: [".max_attempts"], backoff: "exponential" }),
    advice: { bound: "set `http_read_timeout` on the client" },
  };
}

/** An attachment of a model, where config/storage.yml has a service on S3. */
const activeStorage: ClientLibrary = {
  ...aws("S3", "datastore", { read: "download download_chunk open processed", write: "attach purge" }),
  name: "Active Storage",
  roots: ["ActiveStorage.Attached"],
};

export const sqs = aws("SQS", "broker", {
  publish: "send_message*",
  consume: "receive_message poll",
  acknowledge: "delete_message*",
});

const IMAP = "https://github.com/ruby/net-imap/blob/master/lib/net/imap.rb";
const MAIL = "https://github.com/mikel/mail/blob/master/lib/mail/network/delivery_methods/smtp.rb";

/** Action Mailer sends with it too. */
export const mail: ClientLibrary = {
  ...MAIL_SERVER,
  name: "Mail",
  roots: ["Mail", "Net.SMTP"],
  operations: { write: "deliver deliver! send_message" },
  address: [".address", "SMTP.new|SMTP.start(0)"],
  timeout: {
    options: [".read_timeout s"],
    default: "varies",
    note: "It waits 5 s for each read, or Net::SMTP's 60 s before version 2.8.",
    source: MAIL,
  },
  retry: noRetry(MAIL),
};

const LDAP = "https://github.com/ruby-ldap/ruby-net-ldap/blob/master/lib/net/ldap/connection.rb";
const STRIPE = "https://github.com/stripe/stripe-ruby/blob/master/lib/stripe/stripe_configuration.rb";
const OCTOKIT = "https://github.com/octokit/octokit.rb/blob/main/lib/octokit/default.rb";

export const SERVICES: ClientLibrary[] = [
  aws("S3", "datastore", {
    verb: "*_object *_objects list_objects_v2 upload_file upload_stream download_file object.put object.get object.delete exists?",
  }),
  activeStorage,
  sqs,
  aws("SNS", "broker", { publish: "publish" }),
  aws("SES", "external", { write: "send_*email" }),
  mail,
  {
    ...DIRECTORY,
    name: "Net::LDAP",
    roots: ["Net.LDAP.new", "Net.LDAP.open"],
    operations: { read: "bind bind_as search", write: "add modify delete" },
    address: [".host"],
    timeout: noTimeout(LDAP),
    retry: noRetry(LDAP),
    advice: { bound: "wrap the call in `Timeout.timeout`, since it has no limit on a read" },
  },
  {
    ...MAILBOX,
    name: "Net::IMAP",
    roots: ["Net.IMAP.new"],
    operations: {
      read: "login authenticate select search fetch uid_search uid_fetch",
      write: "store uid_store uid_copy expunge",
    },
    address: ["new(0)"],
    timeout: noTimeout(IMAP),
    retry: noRetry(IMAP),
    advice: { bound: "wrap the call in `Timeout.timeout`, since it has no limit on a read" },
  },
  {
    ...vendor("slack"),
    name: "Slack",
    roots: ["Slack.Web.Client"],
    operations: { read: "*_list *_info *_history", write: "chat_* files_upload* views_* conversations_join oauth_*" },
    timeout: { ...faraday.timeout, options: [".timeout s"] },
    retry: noRetry("slack-ruby/slack-ruby-client, faraday/connection.rb"),
  },
  {
    ...vendor("openai"),
    name: "OpenAI",
    roots: ["OpenAI.Client"],
    operations: { read: "chat completions embeddings create" },
    // Two gems have this class, and their defaults differ.
    timeout: { ...UNDETERMINED, options: [".request_timeout s", ".timeout s"] },
    retry: UNDETERMINED,
  },
  {
    ...vendor("twilio"),
    name: "Twilio",
    roots: ["Twilio.REST.Client"],
    operations: { verb: "create list fetch update delete" },
    timeout: faraday.timeout,
    retry: noRetry("twilio/twilio-ruby, http/http_client.rb"),
  },
  {
    ...vendor("stripe"),
    name: "Stripe",
    roots: ["Stripe"],
    operations: { verb: "create retrieve list search update delete cancel capture", write: "confirm attach detach" },
    timeout: givesUpAfter(80_000, STRIPE, [".read_timeout s"]),
    retry: {
      options: [".max_network_retries"],
      default: 1,
      since: { package: "stripe", releases: [{ major: 13, default: 3 }] },
      note: "It retries twice from version 13, with an idempotency key of its own.",
      source: STRIPE,
    },
    addsIdempotencyKeys: true,
  },
  {
    ...vendor("github"),
    name: "Octokit",
    roots: ["Octokit"],
    operations: {
      read: "get user repo repository contents organization* team* pull_request* commit*",
      write: "post create_* add_* update_* delete_*",
    },
    failures: OUTAGES,
    timeout: { ...faraday.timeout, options: [".connection_options.request.timeout s"] },
    retry: { default: "unknown", note: "It retries where the faraday-retry gem is installed.", source: OCTOKIT },
  },
];
