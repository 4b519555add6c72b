import type { ClientLibrary } from "../../evaluate/library";
import { classes } from "./roots";

const source = "OkHttp, OkHttpClient.kt";

export const okHttp: ClientLibrary = {
  name: "OkHttp",
  roots: classes("okhttp3", "OkHttpClient Request Call"),
  protocol: "http",
  operations: { request: "execute enqueue" },
  url: ["url(0)"],
  method: ["method(0)"],
  timeout: {
    options: ["callTimeout(0)", "readTimeout(0)"],
    default: 10_000,
    note: "It waits 10 s for each read.",
    source,
  },
  retry: { default: 1, note: "It replaces a stale connection, and does not repeat a request that timed out.", source },
  signs: { "returns-any-status": "execute" },
};
