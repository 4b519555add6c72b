import { enabledBy } from "../../evaluate/framework";
import type { Closure } from "../../evaluate/values";
import { citationOf, classesOf, derivesFrom, handlerOf } from "../common/classes";

/** What the token endpoint calls for every grant, in order, beside the grant's own validator. */
const BEFORE = [{ base: "IClientStore", method: "FindClientByIdAsync" }];
const AFTER = [{ base: "IProfileService", method: "GetProfileDataAsync" }];
const VALIDATORS = "IResourceOwnerPasswordValidator IExtensionGrantValidator ICustomTokenRequestValidator";

/** IdentityServer serves the token endpoint itself, and calls the service's classes from it. */
export const identityServer = enabledBy(["Duende.IdentityServer", "IdentityServer4"], (analysis) => {
  let isHosted = false;
  return {
    call({ name }) {
      isHosted ||= name === "UseIdentityServer";
      return undefined;
    },
    discover() {
      const classes = isHosted ? classesOf(analysis) : [];
      const around = (hooks: typeof BEFORE): Closure[] =>
        hooks.flatMap(({ base, method }) =>
          classes.flatMap((type) => (derivesFrom(type, base, analysis) && handlerOf(type, [method], analysis)) || []),
        );
      for (const type of classes.filter((each) => derivesFrom(each, VALIDATORS, analysis))) {
        const validate = handlerOf(type, ["ValidateAsync"], analysis);
        if (!validate) continue;
        const handlers = [...around(BEFORE), validate, ...around(AFTER)];
        analysis.emit("trigger", {
          kind: "route",
          name: "POST /connect/token",
          citation: citationOf(type),
          handlers,
        });
      }
    },
  };
});
