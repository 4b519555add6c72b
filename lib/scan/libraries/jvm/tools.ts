import type { Library } from "../../evaluate/signs";

export const JVM_TOOLS: Library[] = [
  {
    name: "JDK",
    roots: [],
    signs: {
      "handles-stop": "addShutdownHook",
      // Spring's schedulers have methods of the same names, which go on after an error.
      "repeats-until-throw": "*Scheduled*Executor*.schedule*Fixed* newScheduledThreadPool.schedule*Fixed*",
      "unbounded-threads": "newCachedThreadPool",
      "unbounded-queue": [
        { calls: "newFixedThreadPool newSingleThreadExecutor" },
        { calls: "LinkedBlockingQueue LinkedBlockingDeque", where: [{ of: ["(0)"], is: [null] }] },
      ],
    },
    advice: { limit: "use a `ThreadPoolExecutor` with a fixed size and a bounded queue" },
  },
  {
    name: "Executors",
    roots: ["java.util.concurrent"],
    signs: {
      "closes-pool": "shutdown shutdownNow",
      "awaits-pool": [{ calls: "awaitTermination shutdownAndAwaitTermination", byName: true }],
    },
    advice: { drain: "call `shutdown()` and then `awaitTermination`, with a limit below the platform's grace period" },
  },
  {
    name: "Spring's executors",
    roots: ["org.springframework.core.task"],
    signs: {
      "unbounded-threads": [
        {
          calls: "SimpleAsyncTaskExecutor",
          unless: [{ calls: "setConcurrencyLimit setVirtualThreads", byName: true }],
        },
      ],
    },
    advice: { limit: "call `setConcurrencyLimit`, or use a `ThreadPoolTaskExecutor` with a bounded queue" },
  },
  {
    name: "Containers",
    roots: [],
    signs: {
      "stops-consumers": [{ imports: /^(org\.springframework|io\.quarkus|io\.micronaut)\./ }],
      "runs-at-stop": [{ annotation: "PreDestroy" }],
    },
  },
  {
    name: "Dependency injection",
    roots: [],
    signs: {
      singleton: [
        {
          annotation: "Service Component Repository RestController Controller Singleton ApplicationScoped GrpcService",
        },
      ],
    },
  },
  {
    name: "Jakarta Persistence",
    roots: [],
    signs: { "generated-id": [{ annotation: "GeneratedValue" }], version: [{ annotation: "Version" }] },
  },
  {
    name: "Spring transactions",
    roots: [],
    signs: {
      "wraps-transaction": "executeWithoutResult transactionTemplate.execute TransactionTemplate.execute",
      "publishes-after-commit":
        "setChannelTransacted setSessionTransacted setTransactionIdPrefix KafkaTransactionManager",
    },
  },
];
