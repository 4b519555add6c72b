import type { Framework } from "../../evaluate/framework";
import { spreadInto } from "../../evaluate/expressions";
import type { Handle } from "../../evaluate/values";
import { openObject } from "../common/values";
import { keyword } from "./values";

const APPLICATION =
  /^(?:flask\.Flask|fastapi\.FastAPI|starlette\.applications\.Starlette|aiohttp\.web\.Application|sanic\.Sanic)$/;
const REQUESTS = ["fastapi.Request", "fastapi.requests.Request", "starlette.requests.Request", "aiohttp.web.Request"];

/** The clients that start-up code leaves on the application, where handlers find them through the request. */
export const applicationState: Framework = (analysis) => {
  const [state, application, request] = [openObject(analysis), openObject(analysis), openObject(analysis)];
  application.fields.set("state", state);
  request.fields.set("app", application).set("state", state);
  let built: Handle | undefined;

  return {
    values: {
      "fastapi.FastAPI.state": state,
      ...Object.fromEntries(
        REQUESTS.flatMap((path) => [...request.fields].map(([name, value]) => [`${path}.${name}`, value])),
      ),
    },
    called(handle) {
      if (built || !APPLICATION.test(handle.path)) return;
      built = application.base = handle;
      const current = analysis.handles.member(analysis.handles.root("flask"), "current_app");
      if (current.kind === "handle") current.members = handle.members ??= new Map();
    },
    inject({ name, type }) {
      if (name === "app") return built;
      return name === "request" && !type && built ? request : undefined;
    },
    discover() {
      const lifespan = keyword(built?.call?.arguments ?? [], "lifespan");
      if (lifespan.kind === "closure") spreadInto(state, analysis.functions.resultOf(lifespan));
    },
  };
};
