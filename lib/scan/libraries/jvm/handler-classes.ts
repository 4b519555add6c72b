import type { Framework } from "../../evaluate/framework";
import { addCallingClasses, type CallingBase } from "../common/classes";
import { annotatedMethods, onInstance } from "./annotations";

const BASES: CallingBase[] = [
  {
    kind: "route",
    name: "* /*",
    bases: "OncePerRequestFilter GenericFilterBean HandlerInterceptor* ContainerRequestFilter WebFilter GlobalFilter",
    methods: ["doFilterInternal", "doFilter", "preHandle", "filter"],
  },
  { kind: "route", name: "* /*", bases: "UserDetailsService", methods: ["loadUserByUsername"] },
  {
    kind: "rpc",
    bases: "TextWebSocketHandler BinaryWebSocketHandler AbstractWebSocketHandler",
    methods: ["handleTextMessage", "handleBinaryMessage"],
  },
  {
    kind: "rpc",
    bases: "SimpleChannelInboundHandler ChannelInboundHandlerAdapter",
    methods: ["channelRead0", "channelRead"],
  },
  { kind: "timer", bases: "AbstractScheduledService", methods: ["runOneIteration"] },
];

/** What a server runs beside its routes: filters, the handlers of sockets, and Guava's scheduled services. */
export const handlerClasses: Framework = (analysis) => ({
  discover() {
    addCallingClasses(analysis, BASES);
    for (const { note, type, method } of annotatedMethods(analysis, "MessageMapping OnMessage")) {
      const handlers = [onInstance(method, type)];
      analysis.emit("trigger", { kind: "rpc", name: method.function.name, citation: note.citation, handlers });
    }
  },
});
