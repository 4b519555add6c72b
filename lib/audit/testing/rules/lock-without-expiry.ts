import type { Cases } from "../cases";
import { csharp, go, java, javascript, python, ruby } from "../programs";
import { INSERT } from "../statements";

export const cases: Cases[] = [
  {
    check: "lasting-lock",
    decides: { dependency: "cache" },
    situations: {
      ioredis: javascript(
        `if (!(await cache.set("lock:orders", "1", «¦"PX", 30000, »"NX"))) return response.sendStatus(409);`,
      ),
      "go-redis": go(
        `if ok, _ := cache.SetNX(r.Context(), "lock:orders", 1, «0¦time.Minute»).Result(); !ok { return }`,
      ),
      "redis-py": python(`if not cache.set("lock:orders", 1, nx=True«¦, ex=30»):\n    return "busy", 409`),
      "redis-py's own lock": python(`with cache.lock("orders"«¦, timeout=30»):\n    db.execute("${INSERT}")`),
      "a key that the work deletes again, whatever it is called": ruby(
        `return unless CACHE.set("import", 1, nx: true)\nOrder.create!\n«CACHE.del("import")¦»`,
      ),
      Jedis: java(`new Jedis("cache").set("lock:" + id, "1", SetParams.setParams().nx()«¦.px(30000)»);`, {
        imports: "import redis.clients.jedis.*;",
      }),
      RedisTemplate: java(`cache.opsForValue().setIfAbsent("lock:" + id, "1"«¦, Duration.ofSeconds(30)»);`),
      "StackExchange.Redis": csharp(
        `await cache.StringSetAsync($"lock:{id}", "1", «¦TimeSpan.FromSeconds(30), »when: When.NotExists);`,
      ),
    },
  },
];
