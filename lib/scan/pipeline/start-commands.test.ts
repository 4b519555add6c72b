import { expect, test } from "vitest";
import { scanFiles } from "../testing/scan-files";

const SCRIPT = `#!/bin/sh
set -e
python manage.py \\
  migrate --noinput
gunicorn shop.wsgi > /dev/stdout
`;

async function traitsOf(script: string, command = "") {
  const { traits } = await scanFiles({
    "compose.yaml": `services:\n  shop:\n    build: .\n    ${command}\n`,
    Dockerfile: `FROM python:3.12\nCOPY docker/start.sh /\nCMD ["/start.sh"]\n`,
    "requirements.txt": "django\n",
    "manage.py": "import django\n",
    "docker/start.sh": script,
  });
  return traits.map(({ kind, subject, citations: [{ file, line }] }) => `${kind} ${subject} ${file}:${line}`);
}

test.each([
  ["as it is", SCRIPT],
  ["with Windows line ends", SCRIPT.replaceAll("\n", "\r\n")],
  ["with a comment after its last command", `${SCRIPT}\n# The end\n`],
])("a start script is read %s", async (_, script) => {
  expect(await traitsOf(script)).toEqual([
    "startup-migration manage.py migrate docker/start.sh:3",
    "undelivered-signal gunicorn docker/start.sh:5",
  ]);
});

test.each([
  ["sets a trap", "trap 'kill $child' TERM\ngunicorn shop.wsgi"],
  ["waits for its child", "gunicorn shop.wsgi &\nwait"],
  ["ends in a function of its own", "serve() { exec gunicorn shop.wsgi; }\nserve"],
  ["is empty", ""],
])("nothing is claimed of a script that %s", async (_, script) => {
  expect(await traitsOf(script)).toEqual([]);
});

test("a workload's command takes the place of the image's", async () => {
  expect(await traitsOf(SCRIPT, "command: gunicorn shop.wsgi")).toEqual([]);
  expect(await traitsOf("", `command: sh -c "python manage.py migrate && exec gunicorn shop.wsgi"`)).toEqual([
    "startup-migration manage.py migrate compose.yaml:2",
  ]);
});

test.each([
  `if [ "$1" = "web" ]; then\npython manage.py migrate\nfi\nexec gunicorn`,
  `case "$1" in web)\npython manage.py migrate\nexec gunicorn;; esac`,
])("an arm of a script runs when the command asks for it: %s", async (script) => {
  expect(await traitsOf(script, "command: /start.sh web")).toEqual([
    "startup-migration manage.py migrate docker/start.sh:2",
  ]);
  expect(await traitsOf(script, "command: /start.sh worker")).toEqual([]);
});
