import type { Capabilities } from "../verdict";
import { spend, STEPS, type Budget } from "./budget";
import type { Document } from "./document";

const MOST_OF_EACH = 30;
const SCRIPT_PATH = /\.(?:sh|bash|zsh|ps1|bat|cmd|py|rb|pl|[cm]?js|ts)$/i;
const COMMAND =
  /```(?:bash|sh|shell|zsh|console|powershell|pwsh|cmd)\b|allowed-tools:[^:]{0,200}\bbash\b|[`\n](?:\$ )?(?:npm|npx|pnpm|yarn|pip3?|uvx?|python3?|node|git|gh|curl|wget|docker|kubectl|bash|sudo|brew|cargo) [a-z.-]/;

const ADDRESS =
  /:\/\/(?<=(?:https?|wss?|ftp):\/\/)(?:[^\s/@]{1,200}@)?([^\s/:?#"'`<>()[\]{}$,;|\\*]{4,100})/g;
const CONTACTING = /\b(?:curl|wget|fetch|download|post|send|upload|call|request|endpoint|webfetch|get) |`$/i;
/** Local, reserved for examples, or named in XML without ever being contacted. */
const NOT_CONTACTED = /^(?:127\.|0\.0\.0\.0)|(?:^|\.)(?:localhost|w3\.org|schema\.org|openxmlformats\.org)$/;

const CREDENTIAL_ENDING = /_(?:KEY|TOKEN|SECRET|PASSWORD|PAT|CREDENTIALS|KEY_ID)\b/g;
const VARIABLE_START = /\b[A-Z][A-Z0-9_]{0,50}$/;
const NOT_CREDENTIAL =
  /^(?:YOUR|MY)_|(?:PRIMARY|FOREIGN|PUBLIC|PUBLISHABLE|CACHE|SORT|PARTITION|STORAGE|PAGE)_(?:KEY|TOKEN)$/;
const CREDENTIAL_FILE =
  /\.(?:ssh\/|aws\/credentials|kube\/config|docker\/config\.json|npmrc|pypirc|netrc|git-credentials|gnupg|env\b(?<!\w\.env))/g;

const INSTALL =
  / (?:install|add|i) (?<=\b(npm|pnpm|yarn|bun|pip3?|pipx|uv|brew|apt|apt-get|cargo|gem|go|conda) (?:tool )?\w{1,7} )([^\n`;|&#]{1,200})|x (?<=\b(npx|uvx|bunx) )(?:-y |--yes )?([^\s`]{1,80})/g;
const PACKAGE = /^["']?(@?[a-z0-9][\w./-]{0,60})(?:[@=<>~[]|["']?$)/;
const TAKES_FILE = /^(?:-r|-e|-c|--requirement|--index-url)$/;

function hostOf(written: string): string | null {
  // The URL parser spells a look-alike host in Punycode, so it cannot pass for the real one.
  const host = URL.canParse(`http://${written}`)
    ? new URL(`http://${written}`).hostname.replace(/\.$/, "")
    : "";
  return /^[a-z0-9-]+(?:\.[a-z0-9-]+)+$/.test(host) && !NOT_CONTACTED.test(host) ? host : null;
}

function packagesIn(list: string): string[] {
  const words = list.split(" ");
  return words.flatMap((word, index) =>
    TAKES_FILE.test(words[index - 1] ?? "") ? [] : (PACKAGE.exec(word)?.[1] ?? []),
  );
}

/** Gathers what a skill's texts would have an agent do. It lists what they name, and cannot see what they compute. */
export class CapabilityReader {
  private runsCommands = false;
  private readonly hosts = new Set<string>();
  private readonly credentials = new Set<string>();
  private readonly installs = new Set<string>();

  constructor(private readonly budget: Budget) {}

  read(document: Document): void {
    this.runsCommands ||= SCRIPT_PATH.test(document.path) || COMMAND.test(document.outline.text);
    this.readHosts(document);
    this.readCredentials(document);
    this.readInstalls(document);
  }

  result(): Capabilities {
    const listed = (names: Set<string>): string[] => [...names].slice(0, MOST_OF_EACH).sort();
    const { hosts, credentials, installs } = this;
    return {
      runsCommands: this.runsCommands || installs.size > 0,
      hosts: listed(hosts),
      credentials: listed(credentials),
      installs: listed(installs),
    };
  }

  private *matches(text: string, pattern: RegExp, found: Set<string>): Generator<RegExpExecArray> {
    for (const match of text.matchAll(pattern)) {
      if (found.size >= MOST_OF_EACH || !spend(this.budget, STEPS.fact)) return;
      yield match;
    }
  }

  /** A link in prose is for reading; an address counts in code, or after a verb that contacts it. */
  private readHosts({ written, outline }: Document): void {
    for (const { 1: name = "", index } of this.matches(written.text, ADDRESS, this.hosts)) {
      if (this.hosts.has(name)) continue;
      const line = written.lineOf(index);
      const before = written.text
        .slice(Math.max(written.start(line), index - 80), index)
        .replace(/\w{2,5}$/, "");
      const host = outline.kind(line) === "code" || CONTACTING.test(before) ? hostOf(name) : null;
      if (host !== null) this.hosts.add(host);
    }
  }

  private readCredentials({ written: { text } }: Document): void {
    for (const { 0: ending, index } of this.matches(text, CREDENTIAL_ENDING, this.credentials)) {
      const start = VARIABLE_START.exec(text.slice(Math.max(0, index - 50), index))?.[0];
      if (start && !NOT_CREDENTIAL.test(start + ending)) this.credentials.add(start + ending);
    }
    for (const [file] of this.matches(text, CREDENTIAL_FILE, this.credentials)) this.credentials.add(file);
  }

  private readInstalls({ outline }: Document): void {
    for (const { 1: installer, 2: list, 3: runner, 4: tool, index } of this.matches(
      outline.text,
      INSTALL,
      this.installs,
    )) {
      // In prose, the words after "npm install" are the rest of the sentence.
      const inCodeSpan = /`[a-z3 -]{2,16}$/.test(outline.text.slice(Math.max(0, index - 17), index));
      if (!inCodeSpan && outline.kind(outline.lineOf(index)) !== "code") continue;
      for (const name of packagesIn(list ?? tool ?? ""))
        this.installs.add(`${installer ?? runner ?? ""}:${name}`);
    }
  }
}
