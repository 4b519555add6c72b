import type { ClientLibrary } from "../../evaluate/library";
import { UNDETERMINED, givesUpAfter, noRetry, noTimeout, triesInAll } from "../defaults";
import { DIRECTORY, vendor } from "../targets";
import { unchecked } from "../unchecked";
import { okHttp } from "./okhttp";
import { classes } from "./roots";

const stripe: ClientLibrary = {
  ...vendor("stripe"),
  name: "stripe-java",
  roots: [
    ...classes("com.stripe", "StripeClient model"),
    ...classes("com.stripe.model", "Charge Customer Invoice PaymentIntent PaymentMethod Refund Subscription"),
  ],
  operations: { verb: "create retrieve list search update delete cancel capture", write: "confirm attach detach pay" },
  timeout: givesUpAfter(80_000, "stripe/stripe-java, Stripe.java", ["setReadTimeout(0)"]),
  retry: { ...UNDETERMINED, options: ["setMaxNetworkRetries(0)"] },
};

const SENDGRID = "sendgrid/java-http-client, Client.java";
const TWILIO = "twilio/twilio-java, HttpClient.java";
const SOLR = "Apache Solr, SolrHttpConstants.java";
const ROCKETMQ = "Apache RocketMQ, DefaultMQProducer.java";

const external = (technology: string): ClientLibrary["target"] => vendor(technology).target;
const broker = (technology: string): ClientLibrary["target"] => ({ kind: "broker", technology, exclusive: true });
const store = (technology: string): ClientLibrary["target"] => ({ kind: "datastore", technology });

export const HOSTED_SERVICES: readonly ClientLibrary[] = [
  stripe,
  {
    ...vendor("sendgrid"),
    name: "SendGrid",
    roots: ["com.sendgrid.SendGrid"],
    operations: { write: "api" },
    timeout: noTimeout(SENDGRID, ["setSocketTimeout(0)"]),
    retry: noRetry(SENDGRID),
    advice: { bound: "give it a `Client` whose Apache client has a socket timeout" },
  },
  {
    ...vendor("twilio"),
    name: "Twilio",
    roots: ["com.twilio.rest"],
    operations: { write: "create createAsync" },
    timeout: givesUpAfter(30_500, TWILIO),
    retry: triesInAll(3, TWILIO, { backoff: "fixed" }),
  },
  {
    ...vendor("slack"),
    name: "Slack SDK",
    roots: classes("com.slack.api", "Slack methods.MethodsClient"),
    operations: { read: "*List *Info *History usersLookupByEmail", write: "send chat* filesUpload* views*" },
    timeout: { ...okHttp.timeout, options: ["setHttpClientReadTimeoutMillis(0)"] },
    retry: okHttp.retry,
  },
  unchecked(
    classes("io.nats.client", "Nats Connection JetStream Dispatcher").join(" "),
    broker("nats"),
    { connect: "Nats.connect", publish: "publish* request*", consume: "subscribe" },
    { name: "NATS client", protocol: "nats", address: ["server|connect(0)"], subject: ["(0)"] },
  ),
  unchecked(
    "org.apache.zookeeper.ZooKeeper",
    { kind: "service", technology: "zookeeper" },
    { read: "getData getChildren exists", write: "create setData delete multi" },
    { name: "ZooKeeper client", protocol: "zookeeper", address: ["ZooKeeper(0)"] },
  ),
  unchecked(
    "org.influxdb.InfluxDB org.influxdb.InfluxDBFactory com.influxdb.client.InfluxDBClient com.influxdb.client.InfluxDBClientFactory",
    store("influxdb"),
    { read: "query", write: "write write*" },
    { name: "InfluxDB client", address: ["connect|create(0)"] },
  ),
  unchecked(
    "com.google.firebase.messaging.FirebaseMessaging",
    external("firebase"),
    { write: "send send*" },
    {
      name: "Firebase Cloud Messaging",
      retry: triesInAll(5, "firebase/firebase-admin-java, ApiClientUtils.java", { backoff: "exponential" }),
    },
  ),
  unchecked(
    "com.alipay.api.AlipayClient com.alipay.api.DefaultAlipayClient",
    external("alipay"),
    { unknown: "execute certificateExecute" },
    { name: "Alipay" },
  ),
  unchecked(
    "org.keycloak.admin.client",
    { kind: "service", technology: "keycloak" },
    { read: "search* list toRepresentation", write: "create update remove delete resetPassword" },
    { name: "Keycloak admin client", address: ["serverUrl|getInstance(0)"] },
  ),
  unchecked(
    "org.apache.solr.client.solrj.SolrClient org.apache.solr.client.solrj.impl",
    store("solr"),
    { read: "query getById ping", write: "add addBean* deleteBy* commit" },
    {
      name: "SolrJ",
      address: ["Builder|withBaseSolrUrl(0)"],
      timeout: givesUpAfter(600_000, SOLR, ["withSocketTimeout|withIdleTimeout|withRequestTimeout(0)"]),
    },
  ),
  unchecked(
    "org.apache.curator.framework.CuratorFramework org.apache.curator.framework.CuratorFrameworkFactory",
    { kind: "service", technology: "zookeeper" },
    { unknown: "forPath" },
    { name: "Curator", protocol: "zookeeper", address: ["connectString|newClient(0)"] },
  ),
  unchecked(
    "com.unboundid.ldap.sdk.LDAPConnection com.unboundid.ldap.sdk.LDAPConnectionPool",
    DIRECTORY.target,
    { read: "bind search* getEntry", write: "add modify delete" },
    { name: "UnboundID LDAP", protocol: "ldap", address: ["LDAPConnection(0)"] },
  ),
  unchecked(
    "net.spy.memcached.MemcachedClient net.rubyeye.xmemcached.MemcachedClient",
    store("memcached"),
    { read: "get getBulk", write: "set add delete incr decr" },
    { name: "Memcached client", protocol: "memcached" },
  ),
  unchecked(
    classes("org.apache.pulsar.client.api", "PulsarClient Producer Consumer").join(" "),
    broker("pulsar"),
    { publish: "send sendAsync", consume: "receive receiveAsync messageListener", acknowledge: "acknowledge*" },
    { name: "Pulsar client", protocol: "pulsar", address: ["serviceUrl(0)"], subject: ["topic(0)"] },
  ),
  unchecked(
    classes("org.apache.rocketmq", "spring.core.RocketMQTemplate client.producer.DefaultMQProducer").join(" "),
    broker("rocketmq"),
    { publish: "send syncSend* asyncSend* sendOneWay convertAndSend sendMessageInTransaction" },
    {
      name: "RocketMQ client",
      protocol: "rocketmq",
      address: ["setNamesrvAddr(0)"],
      addressSettings: ["rocketmq.name-server"],
      timeout: givesUpAfter(3000, ROCKETMQ, ["setSendMsgTimeout(0)"]),
      retry: triesInAll(3, ROCKETMQ, { options: ["setRetryTimesWhenSendFailed(0)"], backoff: "none" }),
    },
  ),
  unchecked(
    classes("com.google.cloud", "pubsub.v1.Publisher spring.pubsub.core.PubSubTemplate").join(" "),
    broker("google-pubsub"),
    { publish: "publish", consume: "subscribe" },
    { name: "Google Pub/Sub" },
  ),
];
