import { enabledBy } from "../../../evaluate/framework";
import { addAnnotatedTriggers } from "../../common/annotated";

const LIFECYCLE = /^(?:onModuleInit|onApplicationBootstrap)$/;

/** The entry points that NestJS's decorators and lifecycle methods declare, besides its controllers' routes. */
export const nest = enabledBy(["@nestjs"], (analysis) => ({
  discover() {
    addAnnotatedTriggers(analysis, [
      {
        annotations: "MessagePattern EventPattern RabbitSubscribe On*Job",
        kind: "consumer",
        name: ["(0).name", "(0).queue", "(0).cmd", "(0)"],
      },
      { annotations: "GrpcMethod", kind: "rpc" },
      { annotations: "SubscribeMessage", kind: "rpc", name: ["(0)"] },
      { annotations: "Cron Interval", kind: "timer" },
    ]);
    for (const type of analysis.types.all()) {
      const hook = type.definition.methods.find(({ name }) => LIFECYCLE.test(name));
      const handler = hook && analysis.types.method(type, hook.name, analysis.types.instanceOf(type));
      if (!hook || !handler) continue;
      const citation = { file: type.file.path, line: hook.line };
      analysis.emit("trigger", {
        kind: "startup",
        name: `start-up of ${type.definition.name}`,
        citation,
        handlers: [handler],
      });
    }
  },
}));
