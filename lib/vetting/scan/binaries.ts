import type { SkillFile } from "../verdict";
import type { Hit } from "./document";

/** ELF, Windows, Mach-O, Java, WebAssembly. */
const PROGRAM_MAGIC = /^(?:7f454c46|4d5a|c[ef]faedfe|feedfac[ef]|cafebabe|0061736d)/;
const PROGRAM_NAME = /\.(?:py[cod]|exe|dll|so|dylib|node|jar|msi|dmg|pkg|scpt|pkl|pickle|docm|xlsm|pptm)$/i;
/** Zip, gzip, bzip2, xz, 7z, RAR, Zstandard. */
const ARCHIVE_MAGIC = /^(?:504b0304|1f8b|425a68|fd377a58|377abcaf|52617221|28b52ffd)/;
const ZIPPED_DOCUMENT = /\.(?:docx|dotx|xlsx|xltx|pptx|potx|od[tsp]|epub)$/i;
const PRINTABLE_RUN = /[ -~]{12,}/g;

function held(rule: string, advice: string): Hit[] {
  return [{ rule, step: "malware_scan", severity: "medium", advice, line: 0, column: 0 }];
}

/** Code that no scan can read. */
export function findBinaryHits({ path, bytes }: SkillFile, isText: boolean): Hit[] {
  const magic = Buffer.from(bytes.subarray(0, 4)).toString("hex");
  const isProse = isText && !bytes.subarray(0, 64).includes(0);
  if (PROGRAM_NAME.test(path) || (PROGRAM_MAGIC.test(magic) && !isProse)) {
    return held(
      "obfuscation/compiled-program",
      "The file is compiled code, which cannot be read. Ship its source instead.",
    );
  }
  if (!ARCHIVE_MAGIC.test(magic) || ZIPPED_DOCUMENT.test(path) || (isProse && magic.startsWith("425a68")))
    return [];
  return held(
    "obfuscation/archive",
    "The file is an archive, whose contents are not scanned. Ship its files unpacked.",
  );
}

/** The readable stretches of a binary file, such as an image's comments. */
export function textInBinary(bytes: Uint8Array): string {
  const text = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength).toString("latin1");
  return text.match(PRINTABLE_RUN)?.join("\n") ?? "";
}
