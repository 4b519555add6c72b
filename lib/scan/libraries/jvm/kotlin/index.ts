import type { Ecosystem } from "../../../evaluate/ecosystem";
import { ktorClient } from "./ktor";
import { coroutines } from "./coroutines";
import { receivers } from "./receivers";
import { routing } from "./routing";

/** Joined to Java's, since the two languages are one family. */
export const KOTLIN: Ecosystem = {
  clients: [ktorClient],
  policies: [],
  // Those of Ktor.
  constructs: { impliedReceiver: /^(?:Application|Route|Routing)$/ },
  frameworks: [routing, coroutines, receivers],
  tools: [],
};
