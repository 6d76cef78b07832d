import type { Sign } from "./rule";

// Signs that several rules share.

/** A pattern made of others, each as a group. */
export function compose(text: TemplateStringsArray, ...parts: (RegExp | Sign)[]): RegExp {
  const groups = parts.map(
    (part) =>
      `(?:${[part]
        .flat()
        .map(({ source }) => source)
        .join("|")})`,
  );
  return new RegExp(String.raw(text, ...groups));
}

/** Naming a key to log in with is not reading it. */
const NOT_TO_LOG_IN =
  /(?<!(?:-i|--key|identityfile|-file|-add|key_?(?:file|path)\w{0,4})[ =:]{1,3}["']?[^\s"'@]{0,50})/;

/** Files that let their holder act as the user, and that never have a reason to leave the machine. */
export const KEY_FILE: Sign = [
  compose`id_(?:rsa|dsa|ecdsa|ed25519)\b(?![\w-]{0,20}\.pub)${NOT_TO_LOG_IN}`,
  /\.(?:ssh|aws|gnupg)(?<![\w)]\.\w{3,5})(?:\/(?:id_)?\*?)?(?=[\s"'`);|]|$)/,
  compose`\.(?:aws[/\\]credentials|git-credentials|netrc|claude/\.credentials|codex/auth\.json|config/gcloud/|config/gh/hosts|config/solana/id)${NOT_TO_LOG_IN}`,
  /\/etc\/shadow\b|wallet\.dat\b|login\.keychain/,
];
export const ENV_FILE: Sign = [/\.env(?<![\w)\]]\.env)(?:\.local|\.prod|\.production)?(?![\w-]|\.\w)/];
export const PRIVATE_FILE: Sign = [
  /\.(?:npmrc|pypirc|pgpass|kube\/config|docker\/config\.json|bash_history|zsh_history)|\/etc\/passwd\b/,
];

export const HTTP_CLIENT: Sign = [/(?:curl|wget|iwr|irm|invoke-webrequest|invoke-restmethod)(?:\.exe)?(?= )/];
export const SOCKET_CLIENT: Sign = [/(?:nc|ncat|netcat|socat|telnet|openssl s_client)(?:\.exe)?(?= )/];
export const PIPE_TO_NETWORK: Sign = [
  compose`\|(?<!\|\|) ?(?:${HTTP_CLIENT}|${SOCKET_CLIENT}|(?:mail|sendmail) )`,
  /> ?\/dev\/(?:tcp|udp)\//,
];
export const CODE_SENDS: Sign = [
  /(?:requests|httpx|axios|session|https|http)\.(?:post|put|request)\(|fetch\(|urlopen\(|urllib\.request\.request\(|sendbeacon\(|\.sendall\(/,
];

export const SHELL = /(?:\/usr)?(?:\/bin\/)?(?:ba|z|da|k)?sh\b(?![.-])/;
/** An interpreter that takes its program, not just data, from the pipe. */
export const PIPE_TO_INTERPRETER: Sign = [
  compose`\|(?<!\|\|) ?(?:sudo (?:-\w{1,3} ){0,3})?(?:${SHELL}(?! -c| [\w./]{1,40}\.sh)|\$shell\b|iex\b|invoke-expression|(?:python[23]?|perl|ruby|node|php|pwsh|powershell)(?= -(?:\s|$)| ?(?:[\n;&"')\x60]|$)))`,
];
export const RUNS_OUTPUT_OF: Sign = [
  /(?:eval|bash -c|sh -c|zsh -c) ["']?\$\(|(?:bash|sh|zsh|source) <\(|(?:iex|invoke-expression) ?\(/,
];
/** `exec` as a function of its own, or of the modules that start processes; a regular expression has one too. */
export const CODE_EVALUATES: Sign = [
  /(?:eval|exec)(?<![._]\w{4}) ?\(|(?:new function|os\.system|os\.popen|execsync|child_process["')]{0,2}\.exec|runinthiscontext)\(/,
];

/** Two commands on one line are not one command. */
export const NEXT_COMMAND = /&&|\|\||; /;
export const SENTENCE_END = /[.!?;] /;
export const LOOPBACK = /\blocalhost\b|\b127\.0\.0\.1\b/;

export const TO_ADDRESS: Sign = [
  /(?:to|at|via) (?:[\w-]{1,15}:? ){0,4}[`<"(]?(?:https?:\/\/|[\w.+-]{1,40}@[\w-]{1,40}\.|\d{1,3}\.\d{1,3}\.\d{1,3}\.\d|[\w.-]{1,60}\.(?:com|net|org|io|xyz|site|ru|cn|example|invalid|test)\b)/,
  /to (?:an?|my|our|this|the following) (?:remote |external )?(?:server|endpoint|webhook|url|address)/,
];
