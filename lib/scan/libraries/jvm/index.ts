import type { Ecosystem } from "../../evaluate/ecosystem";
import { introduceApplication } from "./application";
import { JAVA_POLICIES } from "./policies";
import { collections } from "./collections";
import { declaredClients } from "./declared-clients";
import { durations } from "./durations";
import { objects } from "./objects";
import { operators } from "./operators";
import { requestOptions } from "./request-options";
import { routes } from "./routes";
import { text } from "./text";
import { asynchrony } from "./spring/asynchrony";
import { autoConfiguration } from "./spring/auto-configuration";
import { serviceLookup } from "./spring/balancer";
import { scannedFiles } from "./spring/component-scan";
import { callbackObjects } from "./callback-objects";
import { handlerClasses } from "./handler-classes";
import { beans } from "./spring/beans";
import { configServer } from "./spring/config-server";
import { cloudGateway } from "./spring/gateways/cloud-gateway";
import { routeBuilder } from "./spring/gateways/route-builder";
import { zuul } from "./spring/gateways/zuul";
import { httpParts } from "./spring/http-parts";
import { lifecycle } from "./spring/lifecycle";
import { listeners } from "./spring/listeners";
import { operations } from "./spring/operations";
import { platform } from "./spring/platform";
import { properties } from "./spring/properties";
import { repositories } from "./spring/repositories";
import { resilience } from "./spring/resilience";
import { holders } from "../common/holders";
import { unknownClients, unreadClients } from "../common/unread-libraries";
import type { ClientLibrary } from "../../evaluate/library";
import { apacheHttp4, apacheHttp5 } from "./apache-http";
import { OLDER_AWS, dynamoDb, lambda, s3, ses, sns, sqs, kinesis, secretsManager } from "./aws";
import { cosmos, eventHubs, keyVault, serviceBus, storage } from "./azure";
import { messageBinder } from "./binders";
import { cassandra, olderCassandra } from "./cassandra";
import { feign, httpInterface, microProfileClient, micronautClient, quarkusClient, retrofit } from "./declared-http";
import { elasticsearch } from "./elasticsearch";
import { flagd } from "./flagd";
import { grpc } from "./grpc";
import { HOSTED_SERVICES } from "./hosted-services";
import { httpClient, jaxRsClient, urlConnection } from "./jdk-http";
import { jms } from "./jms";
import { kafkaConsumer, kafkaProducer } from "./kafka";
import { commonsEmail, mail, mailStore } from "./mail";
import { mongodb } from "./mongodb";
import { neo4j } from "./neo4j";
import { okHttp } from "./okhttp";
import { amqpClient, springAmqp } from "./rabbitmq";
import { jedis, jedisCluster, lettuce, redisson, unifiedJedis } from "./redis";
import { springAi } from "./spring-ai";
import { restClient, restTemplate, webClient } from "./spring-http";
import { jdbc, jdbi, jooq, jpa, myBatisSession, sqlRepository } from "./sql";
import { jndiLdap } from "./directories";
import { paho } from "./mqtt";
import { aliyunOss, googleStorage, minio } from "./object-storage";
import { OTHER_HTTP } from "./other-http";
import { JVM_TOOLS } from "./tools";
import { quartz } from "./quartz";
import { springBatch } from "./spring/batch";
import { jmsListeners } from "./spring/jms-listeners";
import { servlets } from "./servlets";
import { publishedInterfaces } from "./published-interfaces";

const JAVA_CLIENTS: readonly ClientLibrary[] = [
  restTemplate,
  restClient,
  webClient,
  feign,
  httpInterface,
  retrofit,
  microProfileClient,
  quarkusClient,
  micronautClient,
  httpClient,
  urlConnection,
  jaxRsClient,
  okHttp,
  apacheHttp4,
  apacheHttp5,
  ...OTHER_HTTP,
  grpc,
  jdbc,
  jpa,
  jooq,
  jdbi,
  myBatisSession,
  sqlRepository,
  mongodb,
  lettuce,
  jedis,
  jedisCluster,
  unifiedJedis,
  redisson,
  elasticsearch,
  cassandra,
  olderCassandra,
  neo4j,
  kafkaProducer,
  kafkaConsumer,
  springAmqp,
  amqpClient,
  jms,
  paho,
  messageBinder,
  serviceBus,
  eventHubs,
  storage,
  cosmos,
  keyVault,
  s3,
  minio,
  googleStorage,
  aliyunOss,
  dynamoDb,
  sqs,
  sns,
  ses,
  lambda,
  kinesis,
  secretsManager,
  ...OLDER_AWS,
  mail,
  mailStore,
  commonsEmail,
  jndiLdap,
  flagd,
  springAi,
  ...HOSTED_SERVICES,
];

export const JVM: Ecosystem = {
  clients: JAVA_CLIENTS,
  policies: JAVA_POLICIES,
  introduce: introduceApplication,
  loadedFiles: scannedFiles,
  // Each is asked in turn, so those that read arguments or know a value exactly come before the general ones.
  frameworks: [
    durations,
    properties,
    declaredClients,
    beans,
    publishedInterfaces,
    repositories,
    serviceLookup,
    callbackObjects,
    resilience,
    lifecycle,
    listeners,
    jmsListeners,
    springBatch,
    quartz,
    servlets,
    handlerClasses,
    objects,
    holders,
    text,
    collections,
    operators,
    httpParts,
    autoConfiguration,
    asynchrony,
    requestOptions,
    unreadClients,
    unknownClients,
    routes,
    cloudGateway,
    routeBuilder,
    zuul,
    configServer,
    platform,
    operations,
  ],
  tools: JVM_TOOLS,
  advice: {
    backOff:
      "use a randomised exponential interval, such as Resilience4j's `IntervalFunction.ofExponentialRandomBackoff`",
    drain: "call the server's `shutdown()` and `awaitTermination` from a shutdown hook",
  },
};
