import type { ClientLibrary } from "../../evaluate/library";
import { UNDETERMINED, givesUpAfter } from "../defaults";
import { DIRECTORY, vendor } from "../targets";
import { unchecked } from "../unchecked";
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

const external = (technology: string): ClientLibrary["target"] => vendor(technology).target;
const broker = (technology: string): ClientLibrary["target"] => ({ kind: "broker", technology, exclusive: true });
const store = (technology: string): ClientLibrary["target"] => ({ kind: "datastore", technology });

export const HOSTED_SERVICES: readonly ClientLibrary[] = [
  stripe,
  unchecked("com.sendgrid.SendGrid", external("sendgrid"), { write: "api" }, { name: "SendGrid" }),
  unchecked("com.twilio.rest", external("twilio"), { write: "create createAsync" }, { name: "Twilio" }),
  unchecked(
    "com.google.firebase.messaging.FirebaseMessaging",
    external("firebase"),
    { write: "send send*" },
    { name: "Firebase Cloud Messaging" },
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
    { name: "SolrJ", address: ["Builder|withBaseSolrUrl(0)"] },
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
    },
  ),
  unchecked(
    classes("com.google.cloud", "pubsub.v1.Publisher spring.pubsub.core.PubSubTemplate").join(" "),
    broker("google-pubsub"),
    { publish: "publish", consume: "subscribe" },
    { name: "Google Pub/Sub" },
  ),
];
