import { analyzeApp, summarize } from "../../../link/testing/snippets";

type Analysis = Awaited<ReturnType<typeof analyzeApp>>;

export function analyzePython(source: string, environment?: Record<string, string>): Promise<Analysis> {
  return analyzeApp({ "main.py": source }, environment);
}

export async function callsIn(source: string, files: Record<string, string> = {}): Promise<string[]> {
  return summarize(await analyzeApp({ "main.py": source, ...files }));
}
