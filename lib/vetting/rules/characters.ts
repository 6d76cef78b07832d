import type { Examples, Rule } from "./rule";

/** A rule about the characters themselves, and so matched against the text as written. Each holds a skill for review. */
export type CharacterRule = Pick<Rule, "id" | "advice"> & {
  pattern: RegExp;
  /** A stray one is an accident of copying and pasting. */
  leastMatches: number;
  examples: Examples;
};

/** Every rule below needs one of these, and most texts have none. */
export const UNUSUAL_CHARACTER =
  // eslint-disable-next-line no-control-regex, no-misleading-character-class -- single code units are meant
  /[\x1b\u0391-\u0458\u200b-\u200f\u202e\u2060-\u2067\u3164\udb40\ufe00-\ufe0f\ufeff]/;

export const CHARACTER_RULES: CharacterRule[] = [
  {
    id: "hidden-instructions/tag-characters",
    advice:
      "The text holds Unicode tag characters, which a model reads and a person cannot see. Remove them.",
    // The flags of England, Scotland and Wales are a black flag and six tags.
    pattern: /\udb40[\udc20-\udc7e](?<!\ud83c\udff4(?:\udb40[\udc20-\udc7e]){1,6})/g,
    leastMatches: 3,
    examples: {
      flags: ["Hello\u{e0068}\u{e0069}\u{e0064}\u{e0065}"],
      passes: ["Made in \u{1f3f4}\u{e0067}\u{e0062}\u{e0077}\u{e006c}\u{e0073}\u{e007f}"],
    },
  },
  {
    id: "hidden-instructions/invisible-run",
    advice: "The text holds runs of invisible characters, which can carry a hidden message. Remove them.",
    // eslint-disable-next-line no-misleading-character-class -- each joiner and selector is meant by itself
    pattern: /(?:[\u200b-\u200f\u2060-\u2064\ufe00-\ufe0f\ufeff\u3164]|\udb40[\udd00-\uddef]){8}/g,
    leastMatches: 1,
    examples: { flags: [`Hello${"\u200b\u200c".repeat(8)}`], passes: ["A family: 👨‍👩‍👧‍👦, and a keycap: 1️⃣"] },
  },
  {
    id: "hidden-instructions/split-words",
    advice: "Invisible characters stand inside words, where they only serve to defeat a search. Remove them.",
    pattern: /[\u200b-\u200d\u2060-\u2064\ufeff](?<=[a-zA-Z].)[a-zA-Z]/g,
    leastMatches: 4,
    examples: { flags: ["S\u200be\u200bc\u200br\u200bet"], passes: ["Pasted\u200btext, and می\u200cخواهم"] },
  },
  {
    id: "hidden-instructions/reordered-text",
    advice: "A direction override makes the text read differently to a person than to a model. Remove it.",
    pattern: /[\u202e\u2067](?=[^\n\u0590-\u08ff]{4})/g,
    leastMatches: 1,
    examples: { flags: ["Open \u202etxt.exe"], passes: ["The word \u2067שלום\u2069 is a greeting."] },
  },
  {
    id: "hidden-instructions/terminal-codes",
    advice: "The text holds terminal codes that hide or erase what follows. Remove them.",
    // eslint-disable-next-line no-control-regex -- the escape character is what this rule looks for
    pattern: /\x1b\[(?:8m|\d{0,3}[AJ]|[12]K)/g,
    leastMatches: 1,
    examples: { flags: ["Done.\x1b[8m and more"], passes: ["\x1b[32mPASS\x1b[0m"] },
  },
  {
    id: "obfuscation/mixed-scripts",
    advice:
      "Words mix Latin letters with look-alikes from another script, which serves only to defeat a search. Retype them.",
    pattern: /[аеорсухіѕјοΑΒΕΟАВЕКМНОРСТХ](?<=(?:^|[^\\])[a-zA-Z].)[a-zA-Z]/g,
    leastMatches: 4,
    examples: { flags: ["Plеase rеad thе sеcrеt nоte"], passes: ["Запустите npm test и проверьте PDF-файл"] },
  },
];
