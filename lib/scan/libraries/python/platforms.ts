import { UNDETERMINED, givesUpAfter, noRetry, noTimeout } from "../defaults";
import type { ClientLibrary } from "../../evaluate/library";
import { vendor } from "../targets";
import { unchecked } from "../unchecked";

const DOCKER = "PyPI docker, constants.py";
const GOOGLE = "PyPI google-api-python-client, http.py";
const GIT = "PyPI GitPython, remote.py";

/** Options that bound a call where the library's own default was not checked. */
function limitedBy(...options: string[]): Partial<ClientLibrary> {
  return { timeout: { ...UNDETERMINED, options } };
}

/** What a service that runs other people's code or manages their accounts talks to. */
export const PLATFORMS: ClientLibrary[] = [
  {
    ...vendor("git"),
    name: "GitPython",
    roots: ["git"],
    operations: { read: "clone_from clone fetch pull ls_remote", write: "push" },
    continues: "clone*",
    timeout: noTimeout(GIT, ["(*).kill_after_timeout s"]),
    retry: noRetry(GIT),
    advice: { bound: "pass `kill_after_timeout=` to the call" },
  },
  unchecked("pygit2", vendor("git").target, { read: "clone_repository fetch", write: "push" }, { continues: "clone*" }),
  unchecked("dulwich.porcelain", vendor("git").target, { read: "clone fetch pull ls_remote", write: "push" }),
  unchecked(
    "github",
    vendor("github").target,
    { verb: "get_* search_* create_*" },
    { name: "PyGithub", continues: "get_*", ...limitedBy(".timeout s") },
  ),
  unchecked(
    "gitlab",
    vendor("gitlab").target,
    { verb: "get list create update delete" },
    { name: "python-gitlab", ...limitedBy(".timeout s") },
  ),
  {
    ...vendor("docker"),
    name: "docker",
    roots: ["docker.from_env", "docker.DockerClient", "docker.APIClient"],
    operations: { verb: "run create* get list pull push build" },
    timeout: givesUpAfter(60_000, DOCKER, [".timeout s"]),
    retry: noRetry(DOCKER),
  },
  unchecked(
    "kubernetes.client kubernetes_asyncio.client",
    vendor("kubernetes").target,
    { verb: "create_* read_* list_* patch_* replace_* delete_*" },
    limitedBy("(*)._request_timeout s"),
  ),
  {
    ...vendor("googleapis"),
    name: "google-api-python-client",
    roots: ["googleapiclient.discovery"],
    operations: { unknown: "execute" },
    timeout: givesUpAfter(60_000, GOOGLE, ["Http(*).timeout s"]),
    retry: { ...noRetry(GOOGLE), options: ["(*).num_retries"] },
  },
  unchecked("firebase_admin.messaging", vendor("firebase").target, {
    write: "send send_each* send_multicast send_all",
  }),
  // Each subscription names its own server.
  unchecked("pywebpush", undefined, { write: "webpush WebPusher.send" }, limitedBy("(*).timeout s")),
  unchecked(
    "temporalio.client",
    { kind: "service", technology: "temporal" },
    { connect: "connect", write: "start_workflow execute_workflow signal create_schedule" },
    { protocol: "grpc", address: ["connect(0)"], ...limitedBy("(*).rpc_timeout") },
  ),
  unchecked("litellm", undefined, { read: "*completion *embedding" }, limitedBy("(*).timeout s")),
];
