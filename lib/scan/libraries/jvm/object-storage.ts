import { givesUpAfter, noRetry, triesInAll } from "../defaults";
import type { ClientLibrary } from "../../evaluate/library";
import { storeOverHttp } from "../targets";
import { classes } from "./roots";

const MINIO = "MinIO Java SDK, S3Base.java";

export const minio: ClientLibrary = {
  ...storeOverHttp("s3"),
  name: "MinIO client",
  roots: ["io.minio.MinioClient"],
  operations: {
    read: "getObject statObject listObjects bucketExists downloadObject",
    write: "putObject uploadObject removeObject copyObject makeBucket",
  },
  address: ["endpoint(0)"],
  timeout: givesUpAfter(300_000, MINIO, ["setTimeout(2)", "readTimeout(0)"]),
  retry: noRetry(MINIO),
  advice: { bound: "call the client's `setTimeout`" },
};

const GOOGLE = "Google Cloud Java, HttpRequest.java, ServiceOptions.java and HttpRetryAlgorithmManager.java";

export const googleStorage: ClientLibrary = {
  ...storeOverHttp("google-cloud-storage"),
  name: "Google Cloud Storage",
  roots: classes("com.google.cloud.storage", "Storage StorageOptions"),
  operations: { read: "get list readAllBytes reader downloadTo", write: "create createFrom writer copy delete" },
  timeout: givesUpAfter(20_000, GOOGLE, ["setReadTimeout(0)"]),
  // It repeats a write only under a precondition.
  retry: triesInAll(6, GOOGLE, {
    attemptOptions: ["setMaxAttempts(0)"],
    only: "get list read* downloadTo",
    backoff: "exponential",
  }),
};

const ALIYUN = "Aliyun OSS Java SDK, ClientConfiguration.java";

export const aliyunOss: ClientLibrary = {
  ...storeOverHttp("aliyun-oss"),
  name: "Aliyun OSS",
  roots: classes("com.aliyun.oss", "OSS OSSClient OSSClientBuilder"),
  operations: { read: "getObject listObjects* doesObjectExist", write: "putObject copyObject deleteObject*" },
  timeout: givesUpAfter(50_000, ALIYUN, ["setSocketTimeout(0)"]),
  retry: triesInAll(4, ALIYUN, { options: ["setMaxErrorRetry(0)"], backoff: "exponential" }),
};
