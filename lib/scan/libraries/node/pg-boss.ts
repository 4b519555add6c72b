import type { ClientLibrary } from "../../evaluate/library";
import { triesInAll } from "../defaults";
import { pg } from "./pg";

/** It keeps its jobs in PostgreSQL, and passes its options on to pg. */
export const pgBoss: ClientLibrary = {
  ...pg,
  name: "pg-boss",
  roots: ["pg-boss"],
  operations: { connect: "start", publish: "send send* insert schedule", consume: "work" },
  address: [".connectionString", ".host", "pg-boss|PgBoss(0)"],
  subject: ["(0).name", "(0)"],
  signs: undefined,
  jobs: {
    name: "pg-boss",
    retry: triesInAll(3, "npm pg-boss, src/plans.js", { options: [".retryLimit"] }),
    // A job that is still active when it expires has failed a try.
    onFailure: "kept",
    onCrash: "repeated",
    schedules: "schedule",
  },
};
